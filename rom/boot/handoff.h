// Starts the code that the gate was opened on.
#ifndef CAIRN_ROM_BOOT_HANDOFF_H_
#define CAIRN_ROM_BOOT_HANDOFF_H_

#include "rom/base/error.h"
#include "rom/base/hardened.h"
#include "rom/boot/entry.h"

// Returns only if something went wrong.
MUST_USE rom_error_t handoff(const entry_t entry[kCopies]);

#endif  // CAIRN_ROM_BOOT_HANDOFF_H_
