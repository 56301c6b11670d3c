// wots_pkFromSig (FIPS 205, algorithm 8), for the benchmark builds.
#ifndef CAIRN_ROM_BENCH_WOTS_H_
#define CAIRN_ROM_BENCH_WOTS_H_

#include "rom/bench/hasher.h"
#include "rom/sigverify/spx_internal.h"

enum { kChainEnd = 15 };

typedef struct place {
  uint32_t layer;
  uint64_t tree;
  uint32_t key_pair;
} place_t;

static inline void input_address(input_t *input, const place_t *place, uint32_t type) {
  input->layer = place->layer | (uint32_t)(place->tree >> 56) << 8;
  input->tree_and_type[0] = big_endian((uint32_t)(place->tree >> 24));
  input->tree_and_type[1] = big_endian((uint32_t)place->tree << 8 | type);
  input->key_pair = type == kTree ? 0 : big_endian(place->key_pair);
  input->position = 0;
  input->index = 0;
}

void wots_public_key(const hasher_t *hasher, const place_t *place, const uint32_t digits[kChains],
                     const node_t signature[kChains], node_t *node);

#endif  // CAIRN_ROM_BENCH_WOTS_H_
