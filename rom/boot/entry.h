// Where an image's code is, as offsets into its slot.
#ifndef CAIRN_ROM_BOOT_ENTRY_H_
#define CAIRN_ROM_BOOT_ENTRY_H_

#include "rom/drivers/flash.h"

typedef struct entry {
  slot_t slot;
  uint32_t address_translation;
  uint32_t code_start;
  uint32_t code_end;
  uint32_t entry_point;
} entry_t;

#endif  // CAIRN_ROM_BOOT_ENTRY_H_
