#include "rom/drivers/rom.h"

#ifdef CAIRN_HOST

// There is no ROM to sum.
uint32_t rom_checksum(void) { return 0; }

#else

#include "rom/base/memory_map.h"

// rom.ld makes the ROM a whole number of these.
enum { kBlockWords = 16 };
extern const uint32_t rom_end[];

uint32_t rom_checksum(void) {
  uint32_t sum = 0;
  for (const uint32_t *block = (const uint32_t *)kRomBase; block < rom_end; block += kBlockWords) {
#pragma GCC unroll kBlockWords
    for (uint32_t i = 0; i < kBlockWords; ++i) {
      sum += block[i];
    }
  }
  return sum;
}

#endif
