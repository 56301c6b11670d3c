//! Tells Cairn's own second stage from any other first image.

use rom_sys::bindings::*;

/// What the image at the start of this slot trusts, if it is a second stage.
pub fn second_stage_settings(slot: &[u8]) -> Option<stage_settings_t> {
    let (manifest, rest) = slot.split_at_checked(size_of::<manifest_t>())?;
    let manifest: manifest_t = bytemuck::pod_read_unaligned(manifest);
    let settings: stage_settings_t =
        bytemuck::pod_read_unaligned(rest.get(..size_of::<stage_settings_t>())?);
    let end = kManifestSizeBytes + size_of_val(&settings) as u32;
    let is_one = settings.magic == kStageSettingsMagic
        && manifest.address_translation == kHardenedTrue
        && end <= manifest.signed_region_end
        && settings.owner_offset.is_multiple_of(kManifestSizeBytes)
        && (end..kSlotSizeBytes).contains(&settings.owner_offset);
    is_one.then_some(settings)
}
