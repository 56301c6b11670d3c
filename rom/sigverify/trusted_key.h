// A key that the device trusts, and that an image carries.
#ifndef CAIRN_ROM_SIGVERIFY_TRUSTED_KEY_H_
#define CAIRN_ROM_SIGVERIFY_TRUSTED_KEY_H_

#include "rom/base/layout.h"

typedef struct trusted_key {
  uint32_t address;               // of the device's own copy, for the image controller
  uint32_t digest[kSha256Words];  // the SHA-256 of the whole key, for the comparison
} trusted_key_t;

#endif  // CAIRN_ROM_SIGVERIFY_TRUSTED_KEY_H_
