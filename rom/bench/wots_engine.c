// The engine runs one chain for each command. With no queue, the CPU waits for it before the next.
#include "rom/bench/wots.h"

void wots_public_key(const hasher_t *hasher, const place_t *place, const uint32_t digits[kChains],
                     const node_t signature[kChains], node_t *node) {
  (void)hasher;
  HASH_WRITE(TREE_HIGH, (uint32_t)(place->tree >> 32));
  HASH_WRITE(TREE_LOW, (uint32_t)place->tree);
  HASH_WRITE(KEY_PAIR, place->key_pair);
  HASH_WRITE(ADDRESS, place->layer | kWotsPublicKey << HASH__ADDRESS__KIND_bp);
  HASH_WRITE(BEGIN, kHashSeeded | kHashAddressed);
  HASH_WRITE(ADDRESS, place->layer | kWotsHash << HASH__ADDRESS__KIND_bp);
  for (uint32_t chain = 0; chain < kChains; ++chain) {
    HASH_WRITE(SOURCE, (uint32_t)&signature[chain]);
    HASH_WRITE(FETCH, kNodeWords);
    HASH_WRITE(CHAIN, digits[chain] | chain << HASH__CHAIN__CHAIN_bp);
    (void)hash_status();
  }
  HASH_WRITE(FINISH, 0);
  hash_read_node(node);
}
