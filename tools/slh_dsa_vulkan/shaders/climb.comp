// From a leaf to its root, by the authentication path (algorithms 11 and 17). In the signature,
// `pass.width` values come before the path.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "batch.glsl"
#include "hash.glsl"

void main() {
  if (invocation() >= pass.invocations) return;
  Site site = load_site();
  uint midstate[16] = load_wide_midstate(site);
  Node node = load_node(pass.source + N * invocation());
  for (uint height = 0; height < pass.height; height++) {
    Node sibling = load_node(site.signature + N * (pass.width + height));
    Address parent = Address(site.layer, site.tree, pass.kind, site.key_pair, height + 1,
                             site.leaf >> (height + 1));
    bool on_left = (site.leaf >> height & 1) == 0;
    node = hash_h(midstate, parent, on_left ? node : sibling, on_left ? sibling : node);
  }
  store_result(node);
}
