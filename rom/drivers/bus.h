// Word accesses by address. On the host, a model of the devices supplies these four functions.
#ifndef CAIRN_ROM_DRIVERS_BUS_H_
#define CAIRN_ROM_DRIVERS_BUS_H_

#include <stdint.h>

#ifdef CAIRN_HOST

uint32_t bus_read(uint32_t address);
void bus_write(uint32_t address, uint32_t value);
void *sram_pointer(uint32_t address);
uint32_t sram_address(const void *pointer);

#else

static inline uint32_t bus_read(uint32_t address) { return *(const volatile uint32_t *)address; }

static inline void bus_write(uint32_t address, uint32_t value) {
  // An engine may be about to fetch what the ROM has just stored.
  __asm__ volatile("" ::: "memory");
  *(volatile uint32_t *)address = value;
}

static inline void *sram_pointer(uint32_t address) { return (void *)address; }
static inline uint32_t sram_address(const void *pointer) { return (uint32_t)pointer; }

#endif

void bus_read_words(uint32_t address, uint32_t *words, uint32_t count);
void bus_write_words(uint32_t address, const uint32_t *words, uint32_t count);

#endif  // CAIRN_ROM_DRIVERS_BUS_H_
