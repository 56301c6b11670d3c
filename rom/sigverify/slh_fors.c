// fors_pkFromSig (algorithm 17).
#include "rom/sigverify/slh_internal.h"

// The leaves of all the trees are numbered in one row.
static uint32_t next_leaf(bit_reader_t *reader, const slh_params_t *params, uint32_t tree) {
  return tree << params->fors_height | bits_take(reader, params->fors_height);
}

void slh_fors_public_key(hash_audit_t *audit, const slh_derivation_t derivation[kCopies]) {
  bit_reader_t reader[kCopies] = {{derivation[0].digest, 0}, {derivation[1].digest, 0}};

  slh_address_key_pair(audit, derivation);
  hash_set_layer_and_type(audit, 0, kForsRoots);
  hash_begin(audit, kHashSeeded | kHashAddressed);
  hash_set_layer_and_type(audit, 0, kForsTree);
  for (uint32_t tree = 0; tree < derivation[0].job->params->fors_trees; ++tree) {
    const twin_t leaf = TWICE(next_leaf(&reader[copy], derivation[copy].job->params, tree));
    hash_climb_fors(audit, leaf, PARAM(fors_height));
  }
  hash_finish(audit);
}
