// What the host gives a shader. src/batch.rs writes these layouts.
//
// Mesa's CPU driver silently ends all loops after 65,535 iterations in one invocation, so an
// invocation does one chain, one authentication path or one hash, and never a whole tree.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 64) in;

// n, in words.
layout(constant_id = 0) const uint N = 4;

// Every offset counts words of this buffer. A word holds four bytes, the first most significant.
layout(std430, binding = 0) buffer Memory { uint memory[]; };

const uint SK_SEED = 0;

layout(push_constant) uniform Pass {
  uint invocations;
  uint sites;     // Offset of the first Site.
  uint per_site;  // Consecutive invocations that share a Site.
  uint kind;      // The type word of the addresses.
  uint source;    // Offset of the nodes that an earlier pass left.
  uint target;    // Offset of the results: one node for each invocation.
  uint width;     // Chains in a one-time key, or nodes in one hash.
  uint height;    // Of the nodes to make.
  uint lg_w;
} pass;

const uint WOTS_HASH = 0, WOTS_PK = 1, TREE = 2, FORS_TREE = 3, FORS_ROOTS = 4, WOTS_PRF = 5,
           FORS_PRF = 6;

// A place in one tree of one key.
struct Site {
  uint midstates;  // Offset of the states of SHA-256 and then SHA-512, after PK.seed's block.
  uint layer;
  uvec2 tree;      // High word first.
  uint key_pair;   // Of a FORS tree; 0 in an XMSS tree.
  uint leaf;       // The one that signed, or the first of a subtree.
  uint signature;  // Offset of this tree's part of the signature.
};

uint invocation() { return gl_GlobalInvocationID.x; }
uint site_number() { return invocation() / pass.per_site; }
uint rank_in_site() { return invocation() % pass.per_site; }

Site load_site() {
  uint at = pass.sites + 7 * site_number();
  return Site(memory[at], memory[at + 1], uvec2(memory[at + 2], memory[at + 3]), memory[at + 4],
              memory[at + 5], memory[at + 6]);
}

// Only the first N words are used.
struct Node {
  uint words[8];
};

Node load_node(uint at) {
  Node node;
  [[unroll]] for (uint i = 0; i < 8; i++) node.words[i] = i < N ? memory[at + i] : 0;
  return node;
}

void store_result(Node node) {
  [[unroll]] for (uint i = 0; i < N; i++) memory[pass.target + N * invocation() + i] = node.words[i];
}
