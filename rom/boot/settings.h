// Where a stage finds what it trusts, and the image that it is to verify.
#ifndef CAIRN_ROM_BOOT_SETTINGS_H_
#define CAIRN_ROM_BOOT_SETTINGS_H_

#include "rom/base/stage.h"
#include "rom/drivers/control.h"

#define SETTING static inline __attribute__((always_inline))

// A second stage runs in the window. While it verifies, it can read only its own signed bytes.
SETTING uint32_t settings_address(void) {
  const slot_t own = (control_window() & CONTROL__WINDOW__SLOT_bm) >> CONTROL__WINDOW__SLOT_bp;
  return flash_address(own, kManifestSizeBytes);
}

// Of keys and limits in OTP's layout.
SETTING uint32_t policy_address(uint32_t offset) {
  return stage_is_second() ? settings_address() + offsetof(stage_settings_t, policy) + offset
                           : kOtpBase + offset;
}

// In each slot.
SETTING uint32_t manifest_offset(void) {
  return stage_is_second() ? bus_read(settings_address() + offsetof(stage_settings_t, owner_offset))
                           : 0;
}

SETTING uint32_t manifest_address(slot_t slot) { return flash_address(slot, manifest_offset()); }

#endif  // CAIRN_ROM_BOOT_SETTINGS_H_
