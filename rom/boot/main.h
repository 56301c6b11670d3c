// Where start.S goes at reset.
#ifndef CAIRN_ROM_BOOT_MAIN_H_
#define CAIRN_ROM_BOOT_MAIN_H_

_Noreturn void rom_main(void);

#endif  // CAIRN_ROM_BOOT_MAIN_H_
