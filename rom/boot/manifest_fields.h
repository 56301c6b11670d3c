// Questions about the selected manifest's fields. Only the answers leave these functions.
#ifndef CAIRN_ROM_BOOT_MANIFEST_FIELDS_H_
#define CAIRN_ROM_BOOT_MANIFEST_FIELDS_H_

#include "rom/drivers/flash.h"
#include "rom/drivers/image.h"

bool manifest_major_is(uint32_t major);
bool manifest_translation_is(uint32_t value);
bool manifest_version_is_at_least(uint32_t security_version);
bool manifest_base_is(uint32_t address);
bool manifest_is_bound_to(slot_t slot);

// Whether the image is constrained to this word of the device's identity.
bool manifest_selects(uint32_t word);

// Whether the table names the extension, and its header and payload lie where they should.
bool manifest_has_spx_key(uint32_t bytes);
bool manifest_has_spx_signature(uint32_t bytes);

// Nothing is verified yet, so an erased slot is the newest. The order is not a security decision.
bool manifest_is_older_than_other(void);

#endif  // CAIRN_ROM_BOOT_MANIFEST_FIELDS_H_
