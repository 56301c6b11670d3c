// What a manifest must satisfy before any of its offsets is used.
#ifndef CAIRN_ROM_BOOT_MANIFEST_CHECK_H_
#define CAIRN_ROM_BOOT_MANIFEST_CHECK_H_

#include "rom/boot/plan.h"

MUST_USE rom_error_t manifest_check(const device_t *device, const manifest_t *manifest,
                                    plan_t *plan);

// Whether the table's entry names such an extension, and its header and payload end by `limit`.
bool manifest_has_extension(const extension_entry_t *entry, slot_t slot, uint32_t identifier,
                            uint32_t payload_bytes, uint32_t limit);

static inline uint32_t manifest_major(const manifest_t *manifest) {
  // Laundered, or the compiler would load the half-word alone.
  return launder(manifest->manifest_version) >> 16;
}

#endif  // CAIRN_ROM_BOOT_MANIFEST_CHECK_H_
