//! What a diagnosis has to go on.

use cairn_formats::{Device, Flash, Image, Slot};
use rom_sys::bindings::manifest_t;

pub(super) struct Case<'a> {
    /// The whole slot.
    pub image: Image,
    /// The file that was put in it.
    pub given: &'a [u8],
    pub manifest: manifest_t,
    pub slot: Slot,
    pub device: &'a Device,
}

impl<'a> Case<'a> {
    pub fn new(flash: &'a Flash, slot: Slot, device: &'a Device) -> Option<Self> {
        let image = Image::from_bytes(flash.slot(slot).into()).ok()?;
        Some(Self { manifest: image.manifest(), image, given: flash.given(slot), slot, device })
    }
}
