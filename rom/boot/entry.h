// How an image is to be started. The gate knows where its code is.
#ifndef CAIRN_ROM_BOOT_ENTRY_H_
#define CAIRN_ROM_BOOT_ENTRY_H_

#include "rom/drivers/flash.h"

typedef struct entry {
  slot_t slot;
  uint32_t address_translation;  // a hardened_bool, or zero if the manifest's word is neither
} entry_t;

#endif  // CAIRN_ROM_BOOT_ENTRY_H_
