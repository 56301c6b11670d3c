// Flash, as two slots. Everything in it is the attacker's.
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

static inline uint32_t flash_differs(slot_t slot, const uint32_t *words, uint32_t count) {
  return bus_words_differ(flash_address(slot, 0), words, count);
}

#endif  // CAIRN_ROM_DRIVERS_FLASH_H_
