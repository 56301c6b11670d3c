// fors_pkFromSig (algorithm 17).
#include "rom/sigverify/spx_internal.h"

// The leaves of all the trees are numbered in one row.
static uint32_t next_leaf(bit_reader_t *reader, const spx_params_t *params, uint32_t tree) {
  return tree << params->fors_height | bits_take(reader, params->fors_height);
}

void spx_fors_public_key(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies]) {
  bit_reader_t reader[kCopies] = {{derivation[0].digest, 0}, {derivation[1].digest, 0}};

  spx_address_key_pair(checksum, derivation);
  hash_set_layer_and_type(checksum, 0, kForsRoots);
  hash_begin(checksum, kHashSeeded | kHashAddressed);
  hash_set_layer_and_type(checksum, 0, kForsTree);
  for (uint32_t tree = 0; tree < derivation[0].job->params->fors_trees; ++tree) {
    const redundant_t leaf = {next_leaf(&reader[0], derivation[0].job->params, tree),
                              next_leaf(&reader[1], derivation[1].job->params, tree)};
    hash_climb_fors(checksum, leaf, SPX_PARAM(derivation, fors_height));
  }
  hash_finish(checksum);
}
