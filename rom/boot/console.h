// What the ROM says. The lines are OpenTitan's.
#ifndef CAIRN_ROM_BOOT_CONSOLE_H_
#define CAIRN_ROM_BOOT_CONSOLE_H_

#include "rom/base/error.h"

void console_banner(void);

// Shows as much of the fault as the device allows.
void console_fault(rom_error_t fault);

#endif  // CAIRN_ROM_BOOT_CONSOLE_H_
