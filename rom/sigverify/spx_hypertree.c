// ht_verify (algorithm 13) and xmss_pkFromSig (algorithm 11), short of the final comparison.
#include "rom/sigverify/spx_internal.h"

static void ascend(spx_derivation_t *derivation) {
  const uint32_t height = derivation->job->params->tree_height;
  derivation->leaf = (uint32_t)derivation->tree & ((1U << height) - 1);
  derivation->tree >>= height;
}

void spx_hypertree_root(hash_checksum_t *checksum, spx_derivation_t derivation[kCopies]) {
  for (uint32_t layer = 0; layer < derivation[0].job->params->layers; ++layer) {
    spx_wots_public_key(checksum, derivation, layer);

    hash_set_layer_and_type(checksum, layer, kTree);
    hash_set_key_pair(checksum, once(0));
    hash_climb(checksum, (redundant_t){derivation[0].leaf, derivation[1].leaf},
               SPX_PARAM(derivation, tree_height));

    ascend(&derivation[0]);
    ascend(&derivation[1]);
  }
}
