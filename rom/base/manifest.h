// OpenTitan's manifest: the first 1024 bytes of an image. Offsets count from its first byte.
#ifndef CAIRN_ROM_BASE_MANIFEST_H_
#define CAIRN_ROM_BASE_MANIFEST_H_

#include "rom/base/layout.h"

enum manifest_constant {
  kManifestSizeBytes = 1024,
  kManifestExtensionSlots = 15,

  kIdentifierRomExt = 0x4552544f,  // "OTRE"
  kIdentifierOwner = 0x3042544f,   // "OTB0"
  kRomExtMaxBytes = 0x80000,
  kOwnerMaxBytes = 0x70000,

  kManifestMajorRsa = 0x71c3,
  kManifestMajorEcdsa = 0x0002,
  kManifestMinor = 0x6c47,

  // Stands for a usage constraint that is not selected, and fills unused key and signature words.
  kManifestFiller = 0xa5a5a5a5,
  kDeviceIdWords = 8,

  // In an ECDSA manifest this word of `public_key` is OpenTitan's `manifest_base_address`.
  kManifestBaseAddressWord = 95,
};

// Bit i of `selector_bits` selects the i-th word after it.
typedef struct usage_constraints {
  uint32_t selector_bits;
  uint32_t device_id[kDeviceIdWords];
  uint32_t manuf_state_creator;
  uint32_t manuf_state_owner;
  uint32_t life_cycle_state;
} usage_constraints_t;
ASSERT_SIZE(usage_constraints_t, 48);

// An offset of zero means absent.
typedef struct extension_entry {
  uint32_t identifier;
  uint32_t offset;
} extension_entry_t;

// Integers are little-endian. ECDSA keeps r, s and x, y in the first 16 words of their fields.
typedef struct manifest {
  uint32_t signature[kRsaWords];
  usage_constraints_t usage_constraints;
  uint32_t public_key[kRsaWords];
  uint32_t address_translation;
  uint32_t identifier;
  uint32_t manifest_version;  // major << 16 | minor
  uint32_t signed_region_end;
  uint32_t length;
  uint32_t version_major;
  uint32_t version_minor;
  uint32_t security_version;
  uint32_t timestamp[2];
  uint32_t binding_value[8];
  uint32_t max_key_version;
  uint32_t code_start;
  uint32_t code_end;
  uint32_t entry_point;
  extension_entry_t extensions[kManifestExtensionSlots];
} manifest_t;
ASSERT_OFFSET(manifest_t, usage_constraints, 384);
ASSERT_OFFSET(manifest_t, public_key, 432);
ASSERT_OFFSET(manifest_t, address_translation, 816);
ASSERT_OFFSET(manifest_t, identifier, 820);
ASSERT_OFFSET(manifest_t, manifest_version, 824);
ASSERT_OFFSET(manifest_t, signed_region_end, 828);
ASSERT_OFFSET(manifest_t, length, 832);
ASSERT_OFFSET(manifest_t, version_major, 836);
ASSERT_OFFSET(manifest_t, security_version, 844);
ASSERT_OFFSET(manifest_t, timestamp, 848);
ASSERT_OFFSET(manifest_t, binding_value, 856);
ASSERT_OFFSET(manifest_t, max_key_version, 888);
ASSERT_OFFSET(manifest_t, code_start, 892);
ASSERT_OFFSET(manifest_t, entry_point, 900);
ASSERT_OFFSET(manifest_t, extensions, 904);
ASSERT_SIZE(manifest_t, kManifestSizeBytes);

// Every extension starts with this. Nothing checks the name.
typedef struct extension_header {
  uint32_t identifier;
  uint32_t name;
} extension_header_t;
ASSERT_SIZE(extension_header_t, 8);

// The two extensions that the ROM reads, each from a fixed slot of the table.
enum extension_constant {
  kSpxKeySlot = 0,
  kSpxKeyIdentifier = 0x94ac01ec,
  kSpxKeyName = 0x30545845,  // "EXT0"

  kSpxSignatureSlot = 1,
  kSpxSignatureIdentifier = 0xad77f84a,
  kSpxSignatureName = 0x31545845,  // "EXT1"
};

#endif  // CAIRN_ROM_BASE_MANIFEST_H_
