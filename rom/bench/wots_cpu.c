// The CPU runs the chains, a hash at a time.
#include "rom/bench/wots.h"

void wots_public_key(const hasher_t *hasher, const place_t *place, const uint32_t digits[kChains],
                     const node_t signature[kChains], node_t *node) {
  input_t step;
  input_t ends;
  input_address(&step, place, kWotsHash);
  input_address(&ends, place, kWotsPublicKey);
  for (uint32_t chain = 0; chain < kChains; ++chain) {
    step.position = chain << 24;
    node_copy(step.nodes, &signature[chain]);
    for (uint32_t digit = digits[chain]; digit < kChainEnd; ++digit) {
      step.index = digit << 24;
      hasher_node(hasher, &step, 1, step.nodes);
    }
    node_copy(&ends.nodes[chain], step.nodes);
  }
  hasher_node(hasher, &ends, kChains, node);
}
