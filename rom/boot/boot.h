// The boot decision. The chip and `cairn verify` both run this.
#ifndef CAIRN_ROM_BOOT_BOOT_H_
#define CAIRN_ROM_BOOT_BOOT_H_

#include "rom/base/error.h"
#include "rom/base/hardened.h"
#include "rom/boot/entry.h"

// Opens the gate on the best slot that verifies, and says twice how to start it.
MUST_USE rom_error_t boot_select(entry_t entry[kCopies]);

#endif  // CAIRN_ROM_BOOT_BOOT_H_
