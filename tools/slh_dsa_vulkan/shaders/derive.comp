// From SK.seed to the end of one Winternitz chain, or to one FORS leaf (algorithms 6 and 15).
// This is the only shader that reads the seed, and only the public end is stored.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "batch.glsl"
#include "hash.glsl"

void main() {
  if (invocation() >= pass.invocations) return;
  Site site = load_site();
  uint rank = rank_in_site();
  bool fors = pass.kind == FORS_TREE;
  Address address =
      fors ? Address(site.layer, site.tree, FORS_PRF, site.key_pair, 0, site.leaf + rank)
           : Address(site.layer, site.tree, WOTS_PRF, site.leaf + rank / pass.width,
                     rank % pass.width, 0);

  // The first hash is PRF, and the rest are F.
  uint hashes = fors ? 2 : 1 << pass.lg_w;
  uint midstate[8] = load_sha256_midstate(site);
  Node value = load_node(SK_SEED);
  for (uint i = 0; i < hashes; i++) {
    value = hash_f(midstate, address, value);
    address.kind = pass.kind;
    address.step_or_index = fors ? address.step_or_index : i;
  }
  store_result(value);
}
