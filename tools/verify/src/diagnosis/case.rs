//! What a diagnosis has to go on.

use cairn_formats::{Device, Image, Slot};
use rom_sys::bindings::manifest_t;

pub(super) struct Case<'a> {
    /// The whole slot.
    pub image: Image,
    pub manifest: manifest_t,
    pub slot: Slot,
    pub device: &'a Device,
}
