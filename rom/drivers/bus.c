#include "rom/drivers/bus.h"

void bus_read_words(uint32_t address, uint32_t *words, uint32_t count) {
  for (const uint32_t *end = words + count; words != end; ++words, address += 4) {
    *words = bus_read(address);
  }
}

void bus_write_words(uint32_t address, const uint32_t *words, uint32_t count) {
  for (const uint32_t *end = words + count; words != end; ++words, address += 4) {
    bus_write(address, *words);
  }
}
