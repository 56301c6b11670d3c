// The CPU builds each input, hands it to the core, waits, and copies the result back.
#include "rom/bench/hasher.h"
#include "rom/drivers/hash.h"

static inline void absorb(const void *words, uint32_t bytes) {
  HASH_WRITE(SOURCE, sram_address(words));
  HASH_WRITE(FETCH, (bytes + 3) / 4);
  HASH_WRITE(ABSORB, bytes % 4);
}

void hasher_sha256(uint32_t *buffer, uint32_t bytes, uint32_t *digest) {
  hash_sha256(buffer, bytes, digest);
}

void hasher_seed(hasher_t *hasher, const uint32_t *seed) {
  (void)hasher;
  HASH_WRITE(BEGIN, kHashMidstate);
  absorb(seed, sizeof(node_t));
  HASH_WRITE(FINISH, 0);
}

void hasher_node(const hasher_t *hasher, const input_t *input, uint32_t nodes, node_t *node) {
  (void)hasher;
  HASH_WRITE(BEGIN, kHashSeeded);
  absorb(&input->layer, 2);
  absorb(input->tree_and_type, 4 * (kAddressWords + (nodes * kNodeWords)));
  HASH_WRITE(FINISH, 0);
  hash_read_node(node);
}
