// ht_verify (algorithm 13) and xmss_pkFromSig (algorithm 11), short of the final comparison.
#include "rom/sigverify/slh_internal.h"

static void ascend(slh_derivation_t *derivation) {
  const uint32_t height = derivation->job->params->tree_height;
  derivation->leaf = (uint32_t)derivation->tree & ((1U << height) - 1);
  derivation->tree >>= height;
}

void slh_hypertree_root(hash_audit_t *audit, slh_derivation_t derivation[kCopies]) {
  for (uint32_t layer = 0; layer < derivation[0].job->params->layers; ++layer) {
    slh_wots_public_key(audit, derivation, layer);

    hash_set_layer_and_type(audit, layer, kTree);
    hash_set_key_pair(audit, once(0));
    hash_climb(audit, TWICE(derivation[copy].leaf), PARAM(tree_height));

    ascend(&derivation[0]);
    ascend(&derivation[1]);
  }
}
