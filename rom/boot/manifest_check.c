#include "rom/boot/manifest_check.h"

static bool is_aligned(uint32_t offset) { return offset % 4 == 0; }

static bool code_region_is_sound(const manifest_t *manifest) {
  return kManifestSizeBytes <= manifest->code_start && manifest->code_start < manifest->code_end &&
         manifest->code_end <= manifest->signed_region_end &&
         is_aligned(manifest->code_start | manifest->code_end);
}

static bool entry_point_is_sound(const manifest_t *manifest) {
  return manifest->code_start <= manifest->entry_point &&
         manifest->entry_point < manifest->code_end && is_aligned(manifest->entry_point);
}

static bool extensions_are_aligned(const manifest_t *manifest) {
  uint32_t offsets = 0;
  for (uint32_t i = 0; i < kManifestExtensionSlots; ++i) {
    offsets |= manifest->extensions[i].offset;
  }
  return is_aligned(offsets);
}

rom_error_t manifest_check(const device_t *device, const manifest_t *manifest, plan_t *plan) {
  const uint32_t length = manifest->length;
  const uint32_t major = manifest_major(manifest);
  REQUIRE(plan, manifest->identifier == kIdentifierRomExt, kErrorBadIdentifier);
  REQUIRE(plan, kManifestSizeBytes <= length && length <= kRomExtMaxBytes, kErrorBadLength);
  REQUIRE(plan,
          major == kManifestMajorEcdsa || (major == kManifestMajorRsa && !device->rsa_disabled),
          kErrorBadManifestVersion);
  REQUIRE(plan, manifest->signed_region_end <= length, kErrorBadSignedRegion);
  REQUIRE(plan, code_region_is_sound(manifest), kErrorBadCodeRegion);
  REQUIRE(plan, entry_point_is_sound(manifest), kErrorBadEntryPoint);
  REQUIRE(plan, extensions_are_aligned(manifest), kErrorBadExtension);
  return kErrorOk;
}

bool manifest_has_extension(const extension_entry_t *entry, slot_t slot, uint32_t identifier,
                            uint32_t payload_bytes, uint32_t limit) {
  const uint32_t bytes = sizeof(extension_header_t) + payload_bytes;
  // The strict bound is OpenTitan's. It also keeps the sum after it from wrapping.
  return entry->identifier == identifier && kManifestSizeBytes <= entry->offset &&
         entry->offset < kSlotSizeBytes - bytes && entry->offset + bytes <= limit &&
         flash_word(slot, entry->offset) == identifier;
}
