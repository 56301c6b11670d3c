#include "rom/boot/manifest_fields.h"

READS_IMAGE bool manifest_major_is(uint32_t major) {
  return declassify(MANIFEST_FIELD(manifest_version) >> 16 == major);
}

bool manifest_translation_is(uint32_t value) {
  return image_word_is(kImageManifest, offsetof(manifest_t, address_translation), value);
}

READS_IMAGE bool manifest_version_is_at_least(uint32_t security_version) {
  return declassify(MANIFEST_FIELD(security_version) >= security_version);
}

// An RSA modulus leaves no room for the address.
#define BASE_IS(address)                                                                     \
  (manifest_major_is(kManifestMajorEcdsa) &&                                                 \
   image_word_is(kImageManifest, offsetof(manifest_t, public_key[kManifestBaseAddressWord]), \
                 address))

bool manifest_base_is(uint32_t address) { return BASE_IS(address); }

bool manifest_is_bound_to(slot_t slot) { return BASE_IS(flash_address(slot, 0)); }

READS_IMAGE bool manifest_selects(uint32_t word) {
  return declassify(MANIFEST_FIELD(usage_constraints.selector_bits) >> word & 1);
}

// `entry` and `limit` are the offsets of fields.
static READS_IMAGE bool extension_fits(uint32_t entry, uint32_t payload_bytes, uint32_t limit) {
  const uint32_t bytes = sizeof(extension_header_t) + payload_bytes;
  const uint32_t offset = image_word(kImageManifest, entry + offsetof(extension_entry_t, offset));
  const uint32_t end = image_word(kImageManifest, limit);
  // The strict bound is OpenTitan's. It also keeps the sum after it from wrapping.
  return declassify(kManifestSizeBytes <= offset && offset < kSlotSizeBytes - bytes &&
                    offset + bytes <= end);
}

static bool extension_is(uint32_t entry, image_part_t part, uint32_t identifier) {
  return image_word_is(kImageManifest, entry, identifier) && image_word_is(part, 0, identifier);
}

bool manifest_has_spx_key(uint32_t bytes) {
  const uint32_t entry = offsetof(manifest_t, extensions[kSpxKeySlot]);
  return extension_fits(entry, bytes, offsetof(manifest_t, signed_region_end)) &&
         extension_is(entry, kImageSpxKey, kSpxKeyIdentifier);
}

bool manifest_has_spx_signature(uint32_t bytes) {
  const uint32_t entry = offsetof(manifest_t, extensions[kSpxSignatureSlot]);
  return extension_fits(entry, bytes, offsetof(manifest_t, length)) &&
         extension_is(entry, kImageSpxSignature, kSpxSignatureIdentifier);
}

READS_IMAGE bool manifest_is_older_than_other(void) {
  static const uint32_t kOrder[] = {offsetof(manifest_t, security_version),
                                    offsetof(manifest_t, version_major),
                                    offsetof(manifest_t, version_minor)};
  uint32_t ours = 0;
  uint32_t theirs = 0;
  for (uint32_t i = 0; i < COUNT_OF(kOrder) && ours == theirs; ++i) {
    ours = image_word(kImageManifest, kOrder[i]);
    theirs = image_word(kImageOtherManifest, kOrder[i]);
  }
  return declassify(ours < theirs);
}
