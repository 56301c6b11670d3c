// Starts the code that the gate was opened on.
#ifndef CAIRN_ROM_BOOT_HANDOFF_H_
#define CAIRN_ROM_BOOT_HANDOFF_H_

#include "rom/base/error.h"

// Returns only if something went wrong.
MUST_USE rom_error_t handoff(void);

#endif  // CAIRN_ROM_BOOT_HANDOFF_H_
