//! A queue in a device.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Default)]
pub(crate) struct Fifo<T>(VecDeque<T>);

/// A `VecDeque` would call `memcmp` even if it is empty. On its dangling pointer that is slow,
/// and a campaign compares devices millions of times.
impl<T: PartialEq> PartialEq for Fifo<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().eq(&other.0)
    }
}

impl<T> Deref for Fifo<T> {
    type Target = VecDeque<T>;

    fn deref(&self) -> &VecDeque<T> {
        &self.0
    }
}

impl<T> DerefMut for Fifo<T> {
    fn deref_mut(&mut self) -> &mut VecDeque<T> {
        &mut self.0
    }
}
