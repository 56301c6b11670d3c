// The bignum engine. It runs by itself; the next access waits for it. While an image is verified,
// the image controller drives it, and the core may read only its digest.
#ifndef CAIRN_ROM_DRIVERS_BIGNUM_H_
#define CAIRN_ROM_DRIVERS_BIGNUM_H_

#include <stddef.h>

#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/bignum.h"

typedef enum bignum_operation {
  kBignumEcdsaP256 = 0x6a5,
  kBignumRsa3072 = 0x19e,
} bignum_operation_t;

// The integers that the engine holds.
typedef enum bignum_value {
  kBignumDigest = offsetof(bignum_t, DIGEST),
  kBignumKey = offsetof(bignum_t, KEY),
  kBignumSignature = offsetof(bignum_t, SIGNATURE),
  kBignumResult = offsetof(bignum_t, RESULT),
} bignum_value_t;

// Also sets the result to a value that cannot match.
static inline void bignum_load(bignum_value_t value, const uint32_t *words, uint32_t count) {
  bus_write_words(kBignumBase + value, words, count);
}

// The digest is the hash engine's result at this moment.
static inline void bignum_start(bignum_operation_t operation) {
  bus_write(kBignumBase + offsetof(bignum_t, COMMAND), operation);
}

static inline uint32_t bignum_word(bignum_value_t value, uint32_t index) {
  return bus_read(kBignumBase + value + (4 * index));
}

#endif  // CAIRN_ROM_DRIVERS_BIGNUM_H_
