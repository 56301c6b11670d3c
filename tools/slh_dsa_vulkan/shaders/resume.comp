// From a value in a signature to the end of its Winternitz chain, or to its FORS leaf
// (algorithms 8 and 17). The message of each site is a node at `pass.source`.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "batch.glsl"
#include "hash.glsl"

// Algorithm 4, base_2b. A digit of three bits may lie across two words.
uint message_digit(uint number) {
  uint message = pass.source + N * site_number(), bit = number * pass.lg_w;
  uint first = memory[message + bit / 32], second = memory[message + min(bit / 32 + 1, N - 1)];
  return (first << bit % 32 | second >> 1 >> (31 - bit % 32)) >> (32 - pass.lg_w);
}

uint position(uint chain, uint steps) {
  uint message_chains = 32 * N / pass.lg_w;
  if (chain < message_chains) return message_digit(chain);
  uint checksum = 0;
  for (uint i = 0; i < message_chains; i++) checksum += steps - message_digit(i);
  return checksum >> (pass.width - 1 - chain) * pass.lg_w & steps;
}

void main() {
  if (invocation() >= pass.invocations) return;
  Site site = load_site();
  uint chain = rank_in_site();
  Address address = Address(site.layer, site.tree, pass.kind, site.key_pair, 0, site.leaf);
  uint hashes = 1;
  if (pass.kind == WOTS_HASH) {
    uint steps = (1 << pass.lg_w) - 1;
    address = Address(site.layer, site.tree, WOTS_HASH, site.leaf, chain, position(chain, steps));
    hashes = steps - address.step_or_index;
  }

  uint midstate[8] = load_sha256_midstate(site);
  Node value = load_node(site.signature + N * chain);
  for (uint i = 0; i < hashes; i++) {
    value = hash_f(midstate, address, value);
    address.step_or_index++;
  }
  store_result(value);
}
