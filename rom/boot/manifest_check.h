// What the selected manifest must satisfy before any of its offsets is used.
#ifndef CAIRN_ROM_BOOT_MANIFEST_CHECK_H_
#define CAIRN_ROM_BOOT_MANIFEST_CHECK_H_

#include "rom/boot/device.h"

MUST_USE rom_error_t manifest_check(const device_t *device);

#endif  // CAIRN_ROM_BOOT_MANIFEST_CHECK_H_
