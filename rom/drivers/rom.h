// The ROM as data.
#ifndef CAIRN_ROM_DRIVERS_ROM_H_
#define CAIRN_ROM_DRIVERS_ROM_H_

#include <stdint.h>

// The sum of all the ROM's words. The build makes it zero.
uint32_t rom_checksum(void);

#endif  // CAIRN_ROM_DRIVERS_ROM_H_
