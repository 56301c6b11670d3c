// What each stage leaves for the firmware, at the start of SRAM.
#ifndef CAIRN_ROM_BASE_BOOT_RECORD_H_
#define CAIRN_ROM_BASE_BOOT_RECORD_H_

#include "rom/base/layout.h"

enum boot_record_constant {
  kBootRecordMagic = 0x31524243,  // "CBR1"
};

// Who wrote a record, which is also its place among them.
typedef enum boot_stage {
  kBootStageRom = 0,
  kBootStageSecond = 1,
  kBootStages = 2,
} boot_stage_t;

// About the image that one stage started. A verifier may store no word of an image, so the
// versions are not here: they are in the signed manifest.
typedef struct boot_record {
  uint32_t magic;     // anything else, if that stage started no image
  uint32_t slot;      // 0 for A, 1 for B
  uint32_t manifest;  // its physical address
  // Why the other slot was refused. kErrorOk if it was not tried, since it is no newer.
  uint32_t other_slot_fault;
  uint32_t classical_key_id;
  uint32_t spx_key_id;  // zero if the device requires no SLH-DSA
  uint32_t spx_config;  // that key's parameter set and domain, as OTP has them; or zero
  // From the other evaluation. Under a fault, the address could otherwise lead to unsigned bytes.
  uint32_t manifest_inverse;
  uint32_t digest[kSha256Words];  // the bytes of the signed message's SHA-256
} boot_record_t;
ASSERT_OFFSET(boot_record_t, digest, 32);
ASSERT_SIZE(boot_record_t, 64);

#endif  // CAIRN_ROM_BASE_BOOT_RECORD_H_
