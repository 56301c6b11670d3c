//! What a diagnosis has to go on.

use cairn_formats::{Device, Flash, Image, Slot};
use rom_sys::bindings::manifest_t;

pub(super) struct Case<'a> {
    /// To the end of the slot.
    pub image: Image,
    /// The file that was put in it.
    pub given: &'a [u8],
    pub manifest: manifest_t,
    pub slot: Slot,
    pub device: &'a Device,
    /// Where the image is in its slot. Only an owner's is not at the start.
    pub offset: usize,
}

impl<'a> Case<'a> {
    pub fn new(flash: &'a Flash, slot: Slot, offset: usize, device: &'a Device) -> Option<Self> {
        let image = Image::from_bytes(flash.slot(slot)[offset..].into()).ok()?;
        let given = flash.given(slot).get(offset..)?;
        Some(Self { manifest: image.manifest(), image, given, slot, device, offset })
    }

    pub fn is_owners(&self) -> bool {
        self.offset != 0
    }

    /// What holds the keys and the minimum version.
    pub fn holder(&self) -> &'static str {
        if self.is_owners() { "second stage" } else { "device" }
    }
}
