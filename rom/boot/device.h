// One reading of what the chip knows about itself. The ROM takes two.
#ifndef CAIRN_ROM_BOOT_DEVICE_H_
#define CAIRN_ROM_BOOT_DEVICE_H_

#include "rom/base/error.h"
#include "rom/base/manifest.h"
#include "rom/base/otp_layout.h"

// It must be in SRAM: the engines use these keys.
typedef struct device {
  otp_key_block_t keys;
  otp_key_states_t key_states;
  uint32_t key_block_differs;    // from its hash
  usage_constraints_t identity;  // every word but the selector
  uint32_t min_security_version;
  uint32_t spx_required;
  uint32_t rsa_disabled;
  uint32_t spx_sets_disabled;
  uint32_t binding_required;
  uint32_t hash_cores;
} device_t;

// Leaves limits that refuse every image, in case a stray pointer keeps one from being read.
void device_forget(device_t *device);

// Fails in a life-cycle state that may not boot.
MUST_USE rom_error_t device_read(device_t *device);

#endif  // CAIRN_ROM_BOOT_DEVICE_H_
