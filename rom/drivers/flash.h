// Flash, as two slots. Everything in it is the attacker's, so the ROM cannot read it: see image.h.
#ifndef CAIRN_ROM_DRIVERS_FLASH_H_
#define CAIRN_ROM_DRIVERS_FLASH_H_

#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"

typedef enum slot {
  kSlotA = 0,
  kSlotB = 1,
} slot_t;

static inline uint32_t flash_address(slot_t slot, uint32_t offset) {
  return kFlashBase + (slot * kSlotSizeBytes) + offset;
}

static inline uint32_t flash_word(slot_t slot, uint32_t offset) {
  return bus_read(flash_address(slot, offset));
}

static inline void flash_read(slot_t slot, uint32_t offset, uint32_t *words, uint32_t count) {
  bus_read_words(flash_address(slot, offset), words, count);
}

#endif  // CAIRN_ROM_DRIVERS_FLASH_H_
