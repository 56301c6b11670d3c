//! A device: a kind of chip, and what its OTP holds.

mod config;
mod earl_grey;
mod encoded;
mod file;
mod fuses;
mod item_value;
mod opentitan;
mod otp;
mod provisioned;
mod summary;

pub use config::{
    Chip, Coded, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle,
};
pub use earl_grey::ImmutableSection;
pub use fuses::{FuseChange, FusePlan};
pub use otp::{rsa_slot_words, spx_slot_words};
pub use provisioned::Device;
