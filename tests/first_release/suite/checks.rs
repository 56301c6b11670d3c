//! Statements that compile only if an item is as they say. None is ever run.

use std::panic::{RefUnwindSafe, UnwindSafe};

pub fn any<T>() -> T {
    unreachable!()
}

/// Every auto trait.
pub trait Plain {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

macro_rules! is {
    ($type:ty: $($bound:path),*) => {{
        fn check<T: $($bound +)*>() {}
        check::<$type>();
    }};
}

macro_rules! takes {
    ($function:path, ($($argument:ty),*) -> $result:ty) => {
        let _: $result = $function($(crate::checks::any::<$argument>()),*);
    };
}

macro_rules! fields {
    ($type:ty { $($name:ident: $field:ty),* }) => {
        $(let _: $field = crate::checks::any::<$type>().$name;)*
    };
}
