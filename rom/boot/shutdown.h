// The end of every boot that does not reach its firmware.
#ifndef CAIRN_ROM_BOOT_SHUTDOWN_H_
#define CAIRN_ROM_BOOT_SHUTDOWN_H_

#include <stdint.h>

#include "rom/base/error.h"

_Noreturn void rom_shutdown(rom_error_t fault);

// Where start.S goes on a trap.
_Noreturn void rom_trap(uint32_t mcause);

#endif  // CAIRN_ROM_BOOT_SHUTDOWN_H_
