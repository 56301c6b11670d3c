// SHA-256 for the benchmark builds: one call for each hash, with its input and output in SRAM.
#ifndef CAIRN_ROM_BENCH_HASHER_H_
#define CAIRN_ROM_BENCH_HASHER_H_

#include <stddef.h>
#include <stdint.h>

#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/hash.h"

enum { kNodeWords = 4, kChains = 35 };

// The word that holds a number as four bytes, high byte first.
static inline uint32_t big_endian(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

typedef struct node {
  uint32_t words[kNodeWords];
} node_t;

// What follows the seed's block: the compressed address (FIPS 205, section 11.2), then nodes.
typedef struct input {
  uint32_t layer;  // Only its first two bytes are hashed, so that all the rest is aligned.
  uint32_t tree_and_type[2];
  uint32_t key_pair;
  uint32_t position;
  uint32_t index;
  node_t nodes[kChains];
} input_t;

enum { kAddressWords = 5 };

typedef struct hasher {
  uint32_t midstate[8];
} hasher_t;

// The buffer must have room for 72 bytes more.
void hasher_sha256(uint32_t *buffer, uint32_t bytes, uint32_t *digest);

void hasher_seed(hasher_t *hasher, const uint32_t *seed);

// F, H or T. `node` may be one of the input's.
void hasher_node(const hasher_t *hasher, const input_t *input, uint32_t nodes, node_t *node);

// Without the driver, whose audit these builds should not pay for.
#define HASH_WRITE(name, value) bus_write(kHashBase + offsetof(hash_t, name), value)

static inline void hash_read_node(node_t *node) {
  for (uint32_t i = 0; i < kNodeWords; ++i) {
    node->words[i] = bus_read(kHashBase + offsetof(hash_t, RESULT) + (4 * i));
  }
}

static inline void node_copy(node_t *to, const node_t *from) {
  for (uint32_t i = 0; i < kNodeWords; ++i) {
    to->words[i] = from->words[i];
  }
}

#endif  // CAIRN_ROM_BENCH_HASHER_H_
