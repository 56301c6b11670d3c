//! A device: a kind of chip, and what its OTP holds.

mod config;
mod file;
mod opentitan;
mod otp;
mod provisioned;

pub use config::{
    Chip, Coded, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle,
};
pub use otp::{rsa_slot_words, spx_slot_words};
pub use provisioned::Device;
