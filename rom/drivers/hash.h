// The hash engine. A command returns once it is queued, and a read waits for all of them.
//
// SEC_CM: HASH.CTRL.CHECKSUM
// Each command sends the first half of its twins to the engine, and adds the second half to an
// audit. The engine sums up what it really did in the same way, and the two sums must agree.
#ifndef CAIRN_ROM_DRIVERS_HASH_H_
#define CAIRN_ROM_DRIVERS_HASH_H_

#include <stdint.h>

#include "rom/base/hardened.h"
#include "rom/base/hash_core.h"
#include "rom/drivers/regs/hash.h"

typedef struct hash_audit {
  uint32_t commands;
  uint32_t addresses;
} hash_audit_t;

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
void hash_reset(hash_audit_t *audit);

// One long hash at a time: begin, absorb, finish.
void hash_begin(hash_audit_t *audit, uint32_t flags);
void hash_absorb(hash_audit_t *audit, span_t span, hash_pass_t pass);
void hash_absorb_word(hash_audit_t *audit, uint32_t big_endian);
void hash_absorb_digest(hash_audit_t *audit);
void hash_absorb_long_digest(hash_audit_t *audit);  // 64 bytes, not 32
void hash_finish(hash_audit_t *audit);

// Chooses the core for all that follows, and the shape of SLH-DSA's nodes and chains.
void hash_configure_core(hash_audit_t *audit, twin_t core, twin_t node_words, twin_t lg_w);
// The same, for SHA-256.
void hash_configure(hash_audit_t *audit, twin_t node_words, twin_t lg_w);

// SLH-DSA. Chains and climbs take their nodes, in order, from what hash_fetch named.
void hash_fetch(hash_audit_t *audit, twin_t address, twin_t words);
void hash_set_layer_and_type(hash_audit_t *audit, uint32_t layer, uint32_t type);
void hash_set_tree(hash_audit_t *audit, twin_t high, twin_t low);
void hash_set_key_pair(hash_audit_t *audit, twin_t key_pair);
// Runs a chain from step `start`, which should take `steps` hashes, and absorbs its end.
void hash_chain(hash_audit_t *audit, uint32_t chain, twin_t start, uint32_t steps);
// From the last result, as leaf `index`, to the root.
void hash_climb(hash_audit_t *audit, twin_t index, twin_t height);
// From a FORS secret to its tree's root, which it absorbs.
void hash_climb_fors(hash_audit_t *audit, twin_t index, twin_t height);

// In memory order.
uint32_t hash_result_word(uint32_t index);
void hash_read_digest(uint32_t *digest);

uint32_t hash_status(void);
uint32_t hash_checksum(void);

// A bit for each core that this build has.
uint32_t hash_cores(void);

static inline uint32_t hash_audit_sum(const hash_audit_t *audit) {
  return audit->commands ^ audit->addresses;
}

// The SHA-256 of some words of SRAM, unaudited: for callers that compute it twice.
void hash_sha256(const void *words, uint32_t bytes, uint32_t *digest);

#endif  // CAIRN_ROM_DRIVERS_HASH_H_
