// The boot decision. The chip and `cairn verify` both run this.
#ifndef CAIRN_ROM_BOOT_BOOT_H_
#define CAIRN_ROM_BOOT_BOOT_H_

#include "rom/base/error.h"

// Opens the gate on the best slot that verifies, and writes the boot record.
MUST_USE rom_error_t boot_decide(void);

#endif  // CAIRN_ROM_BOOT_BOOT_H_
