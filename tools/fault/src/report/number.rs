//! A count, as the report writes it.

use thousands::Separable;

pub(super) fn number(value: u64) -> String {
    value.separate_with_commas()
}
