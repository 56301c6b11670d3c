// The hash engine. A command returns once it is queued, and a read waits for all of them.
//
// SEC_CM: HASH.CTRL.CHECKSUM
// Each command sends the first copy of its arguments to the engine, and adds the second to a
// checksum. The engine sums up what it really did in the same way, and the two sums must agree.
#ifndef CAIRN_ROM_DRIVERS_HASH_H_
#define CAIRN_ROM_DRIVERS_HASH_H_

#include <stdint.h>

#include "rom/base/hardened.h"
#include "rom/base/hash_core.h"
#include "rom/drivers/regs/hash.h"

typedef struct hash_checksum {
  uint32_t commands;
  uint32_t addresses;
} hash_checksum_t;

// Bytes of SRAM or flash, from an aligned address.
typedef struct span {
  uint32_t address;
  uint32_t bytes;
} span_t;

typedef enum hash_pass {
  kHashPassNone = 0,
  kHashPassFirst = 1,
  kHashPassSecond = 2,
} hash_pass_t;

enum hash_begin_flag {
  kHashPlain = 0,
  kHashSeeded = HASH__BEGIN__SEEDED_bm,
  kHashAddressed = HASH__BEGIN__ADDRESSED_bm,
  kHashMidstate = HASH__BEGIN__MIDSTATE_bm,
};

enum hash_status_value {
  kHashStatusEmpty = 0x1d4,
  kHashStatusValid = 0x739,
  kHashStatusError = 0xa4e,
};

// Forgets the last result, starts both sums again, and chooses SHA-256.
void hash_reset(hash_checksum_t *checksum);

// One long hash at a time: begin, absorb, finish.
void hash_begin(hash_checksum_t *checksum, uint32_t flags);
void hash_absorb(hash_checksum_t *checksum, span_t span, hash_pass_t pass);
void hash_absorb_word(hash_checksum_t *checksum, uint32_t big_endian);
void hash_absorb_digest(hash_checksum_t *checksum);
void hash_absorb_long_digest(hash_checksum_t *checksum);  // 64 bytes, not 32
void hash_finish(hash_checksum_t *checksum);

// Chooses the core for all that follows, and the shape of SLH-DSA's nodes and chains.
void hash_configure_core(hash_checksum_t *checksum, redundant_t core, redundant_t node_words,
                         redundant_t lg_w);
// The same, for SHA-256.
void hash_configure(hash_checksum_t *checksum, redundant_t node_words, redundant_t lg_w);

// SLH-DSA. Chains and climbs take their nodes, in order, from what hash_fetch named.
void hash_fetch(hash_checksum_t *checksum, redundant_t address, redundant_t words);
void hash_set_layer_and_type(hash_checksum_t *checksum, uint32_t layer, uint32_t type);
void hash_set_tree(hash_checksum_t *checksum, redundant_t high, redundant_t low);
void hash_set_key_pair(hash_checksum_t *checksum, redundant_t key_pair);
// Runs a chain from step `start`, which should take `steps` hashes, and absorbs its end.
void hash_chain(hash_checksum_t *checksum, uint32_t chain, redundant_t start, uint32_t steps);
// From the last result, as leaf `index`, to the root.
void hash_climb(hash_checksum_t *checksum, redundant_t index, redundant_t height);
// From a FORS secret to its tree's root, which it absorbs.
void hash_climb_fors(hash_checksum_t *checksum, redundant_t index, redundant_t height);

// In memory order.
uint32_t hash_result_word(uint32_t index);
void hash_read_digest(uint32_t *digest);

uint32_t hash_status(void);
uint32_t hash_checksum(void);

// A bit for each core that this build has.
uint32_t hash_cores(void);

static inline uint32_t hash_checksum_value(const hash_checksum_t *checksum) {
  return checksum->commands ^ checksum->addresses;
}

// The SHA-256 of some words of SRAM, with no checksum: for callers that compute it twice.
void hash_sha256(const void *words, uint32_t bytes, uint32_t *digest);
void hash_sha256_span(span_t span, uint32_t *digest);

// The first release's names, for chips that took its export.
typedef hash_checksum_t hash_audit_t;
typedef redundant_t twin_t;
#define hash_audit_sum hash_checksum_value

#endif  // CAIRN_ROM_DRIVERS_HASH_H_
