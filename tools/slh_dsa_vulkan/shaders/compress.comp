// From `pass.width` neighbouring nodes to one: a one-time key from its chains, a parent from its
// children, or a FORS key from its roots.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "batch.glsl"
#include "hash.glsl"

void main() {
  if (invocation() >= pass.invocations) return;
  Site site = load_site();
  Address address = Address(site.layer, site.tree, pass.kind, site.key_pair, 0, 0);
  if (pass.kind == WOTS_PK) {
    address.key_pair = site.leaf + rank_in_site();
  } else if (pass.kind != FORS_ROOTS) {
    address.chain_or_height = pass.height;
    address.step_or_index = (site.leaf >> pass.height) + rank_in_site();
  }
  uint nodes = pass.source + N * pass.width * invocation();
  store_result(hash_t(load_wide_midstate(site), address, nodes, pass.width));
}
