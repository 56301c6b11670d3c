// The image controller: the ROM's only way to an image. The next access waits for each command.
#ifndef CAIRN_ROM_DRIVERS_IMAGE_H_
#define CAIRN_ROM_DRIVERS_IMAGE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "rom/base/manifest.h"
#include "rom/drivers/regs/image.h"

typedef enum image_operation {
  // These leave the SHA-256 of the signed message in the hash engine, and the gate watches them.
  // The first also starts the bignum engine.
  kImageFirstPass = 1,
  kImageSecondPass = 2,
  // Adds the signed message to the hash engine's open stream.
  kImageAbsorbMessage = 3,
  // These leave the SHA-256 of one of the bignum engine's integers in the hash engine.
  kImageHashKey = 4,
  kImageHashResult = 5,
  kImageHashR = 6,
  // These give the gate a verdict, if the engine's result is right for the trusted key.
  kImageCheckClassical = 7,
  kImageCheckSpx = 8,
} image_operation_t;

// Where an offset counts from.
typedef enum image_part {
  kImageManifest = 0,
  kImageSpxKey = 1 << IMAGE__FIELD_SELECT__PART_bp,
  kImageSpxSignature = 2 << IMAGE__FIELD_SELECT__PART_bp,
  kImageOtherManifest = 3 << IMAGE__FIELD_SELECT__PART_bp,
} image_part_t;

// Turns to the manifest at this address, and fetches its keys and its classical signature.
void image_select(uint32_t address);
uint32_t image_selected(void);

// For the first three operations. `usage` is hashed in place of the manifest's constraints.
void image_hash_message(image_operation_t operation, const usage_constraints_t *usage);

// The core may not see the attacker's integers, so it compares their digests.
void image_hash_integer(image_operation_t operation, uint32_t *digest);

void image_check_classical(uint32_t trusted_key_address);
void image_check_spx(uint32_t trusted_key_address, uint32_t node_words);

// Loads a word that the attacker chose. The monitor raises an alert if that word,
// or anything computed from it, is stored or used as an address. So it is called only from
// functions that are marked READS_IMAGE, call nothing else, and return what `declassify` gives.
uint32_t image_word(image_part_t part, uint32_t offset);

#define READS_IMAGE __attribute__((noinline))
#define MANIFEST_FIELD(name) image_word(kImageManifest, offsetof(manifest_t, name))

// Turns a condition on the attacker's words into a constant, and clears the registers that held
// them.
bool declassify(bool condition);

// Whether one word of the image has this value.
bool image_word_is(image_part_t part, uint32_t offset, uint32_t value);

// The ROM's only other loads of such words. These two share no code with the functions above. Each
// place is a part and an offset, joined with `|`.
bool image_bits_are_within(uint32_t place, uint32_t mask, uint32_t least, uint32_t most);
// Whether the second word exceeds the first by at least `gap`.
bool image_words_are_apart(uint32_t lower_place, uint32_t gap, uint32_t upper_place);

#endif  // CAIRN_ROM_DRIVERS_IMAGE_H_
