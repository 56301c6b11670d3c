#include "rom/boot/manifest_check.h"

#include "rom/boot/manifest_fields.h"
#include "rom/boot/settings.h"

static READS_IMAGE bool length_is_sound(void) {
  const uint32_t room = kSlotSizeBytes - manifest_offset();
  const uint32_t length = MANIFEST_FIELD(length);
  return declassify(kManifestSizeBytes <= length && length <= room);
}

static READS_IMAGE bool signed_region_is_sound(void) {
  const uint32_t end = MANIFEST_FIELD(signed_region_end);
  return declassify(end <= MANIFEST_FIELD(length));
}

static READS_IMAGE bool code_region_is_sound(void) {
  const uint32_t start = MANIFEST_FIELD(code_start);
  const uint32_t end = MANIFEST_FIELD(code_end);
  const uint32_t signed_end = MANIFEST_FIELD(signed_region_end);
  return declassify(kManifestSizeBytes <= start && start < end && end <= signed_end &&
                    (start | end) % 4 == 0);
}

static READS_IMAGE bool entry_point_is_sound(void) {
  const uint32_t start = MANIFEST_FIELD(code_start);
  const uint32_t end = MANIFEST_FIELD(code_end);
  const uint32_t entry = MANIFEST_FIELD(entry_point);
  return declassify(start <= entry && entry < end && entry % 4 == 0);
}

static READS_IMAGE bool extensions_are_aligned(void) {
  uint32_t offsets = 0;
  for (uint32_t i = 0; i < kManifestExtensionSlots; ++i) {
    offsets |= image_word(kImageManifest, offsetof(manifest_t, extensions[0].offset) +
                                              (i * sizeof(extension_entry_t)));
  }
  return declassify(offsets % 4 == 0);
}

rom_error_t manifest_check(const device_t *device) {
  const uint32_t identifier = stage_is_second() ? kIdentifierOwner : kIdentifierRomExt;
  REQUIRE(image_word_is(kImageManifest, offsetof(manifest_t, identifier), identifier),
          kErrorBadIdentifier);
  REQUIRE(length_is_sound(), kErrorBadLength);
  REQUIRE(manifest_major_is(kManifestMajorEcdsa) ||
              (manifest_major_is(kManifestMajorRsa) && !device->rsa_disabled),
          kErrorBadManifestVersion);
  REQUIRE(signed_region_is_sound(), kErrorBadSignedRegion);
  REQUIRE(code_region_is_sound(), kErrorBadCodeRegion);
  REQUIRE(entry_point_is_sound(), kErrorBadEntryPoint);
  REQUIRE(extensions_are_aligned(), kErrorBadExtension);
  return kErrorOk;
}
