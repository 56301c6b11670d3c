//! A count, as the report writes it.

use thousands::Separable;

pub(super) fn number(value: impl Separable) -> String {
    value.separate_with_commas()
}
