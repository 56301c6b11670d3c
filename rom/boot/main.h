// Where start.S goes. Neither returns.
#ifndef CAIRN_ROM_BOOT_MAIN_H_
#define CAIRN_ROM_BOOT_MAIN_H_

#include <stdint.h>

_Noreturn void rom_main(void);
_Noreturn void rom_trap(uint32_t mcause);

#endif  // CAIRN_ROM_BOOT_MAIN_H_
