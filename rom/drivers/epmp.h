// The core's memory protection. The hardware sets it from reset: the ROM may run, flash may be
// read, SRAM and the devices may be read and written, and everything else is denied.
#ifndef CAIRN_ROM_DRIVERS_EPMP_H_
#define CAIRN_ROM_DRIVERS_EPMP_H_

#include <stdbool.h>
#include <stdint.h>

// For a second stage: puts it under entries 0 and 1, so that the owner can have those that it had.
void epmp_move_stage(void);

// Lets [start, end) run, and lets the virtual window be read if `window` is set.
void epmp_allow_code(uint32_t start, uint32_t end, bool window);

// Zero if every entry is as reset and that call should have left it. From the first read until
// entry, the monitor lets neither ePMP nor the window change.
uint32_t epmp_differs(uint32_t start, uint32_t end, bool window);

#endif  // CAIRN_ROM_DRIVERS_EPMP_H_
