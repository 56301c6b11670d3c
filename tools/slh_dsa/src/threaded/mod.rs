//! What needs threads or random numbers, and so `std`: keys, signing and bulk verification.

mod builder;
mod bulk;
mod sign;
mod signing_key;
mod span;
mod subtree;
mod top_tree;
mod traits;
mod work;

pub use bulk::verify_bulk;
pub use sign::{Randomness, SignOptions};
pub use signing_key::SigningKey;
pub use top_tree::TopTree;
pub use work::{Progress, Resources};
