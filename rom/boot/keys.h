// Finds the provisioned keys that an image names, and its signatures.
#ifndef CAIRN_ROM_BOOT_KEYS_H_
#define CAIRN_ROM_BOOT_KEYS_H_

#include "rom/boot/plan.h"

// Safe with any manifest: it reads only inside the slot.
void keys_copy_carried(slot_t slot, slot_copy_t *copy);

// The manifest is that of a slot_copy_t, and must have passed manifest_check.
MUST_USE rom_error_t keys_select(const device_t *device, const manifest_t *manifest, slot_t slot,
                                 plan_t *plan);

#endif  // CAIRN_ROM_BOOT_KEYS_H_
