// F, H and T_l of the SHA2 sets (FIPS 205, section 11.2).

#include "sha256.glsl"
#include "sha512.glsl"

struct Address {
  uint layer;
  uvec2 tree;
  uint kind;
  uint key_pair;
  uint chain_or_height;
  uint step_or_index;
};

const uint PADDING = 0x80000000u;
const uint ADDRESS_BYTES = 22;

// ADRSc is five and a half words, so what follows it straddles the words of a block.
uint straddle(uint earlier, uint later) { return earlier << 16 | later >> 16; }

uint[5] leading_words(Address address) {
  return uint[](address.layer << 24 | address.tree.x >> 8,
                address.tree.x << 24 | address.tree.y >> 8,
                address.tree.y << 24 | address.kind << 16 | address.key_pair >> 16,
                straddle(address.key_pair, address.chain_or_height),
                straddle(address.chain_or_height, address.step_or_index));
}

uint[8] load_sha256_midstate(Site site) {
  uint state[8];
  [[unroll]] for (uint i = 0; i < 8; i++) state[i] = memory[site.midstates + i];
  return state;
}

// F, which is also PRF. Always SHA-256, and one block.
Node hash_f(uint state[8], Address address, Node value) {
  uint head[5] = leading_words(address), block[16], earlier = address.step_or_index;
  [[unroll]] for (uint i = 0; i < 5; i++) block[i] = head[i];
  [[unroll]] for (uint i = 0; i < 10; i++) {
    uint word = i < N ? value.words[i % 8] : i == N ? PADDING : 0;
    block[5 + i] = straddle(earlier, word);
    earlier = word;
  }
  block[15] = 8 * (64 + ADDRESS_BYTES + 4 * N);
  sha256_compress(state, block);
  return Node(state);
}

// H and T_l use SHA-512 above 128-bit security. These hold a block and a state of either hash.
const uint BLOCK_WORDS = N > 4 ? 32 : 16;

uint[16] load_wide_midstate(Site site) {
  uint state[16];
  [[unroll]] for (uint i = 0; i < BLOCK_WORDS / 2; i++) {
    state[i] = memory[site.midstates + (N > 4 ? 8 : 0) + i];
  }
  return state;
}

void wide_compress(inout uint state[16], uint block[32]) {
  if (N > 4) {
    uvec2 s[8], w[16];
    [[unroll]] for (uint i = 0; i < 8; i++) s[i] = uvec2(state[2 * i], state[2 * i + 1]);
    [[unroll]] for (uint i = 0; i < 16; i++) w[i] = uvec2(block[2 * i], block[2 * i + 1]);
    sha512_compress(s, w);
    [[unroll]] for (uint i = 0; i < 16; i++) state[i] = s[i / 2][i % 2];
  } else {
    uint s[8], w[16];
    [[unroll]] for (uint i = 0; i < 8; i++) s[i] = state[i];
    [[unroll]] for (uint i = 0; i < 16; i++) w[i] = block[i];
    sha256_compress(s, w);
    [[unroll]] for (uint i = 0; i < 8; i++) state[i] = s[i];
  }
}

Node truncate(uint state[16]) {
  Node node;
  [[unroll]] for (uint i = 0; i < 8; i++) node.words[i] = state[i];
  return node;
}

// H, which is one block.
Node hash_h(uint state[16], Address address, Node left, Node right) {
  uint head[5] = leading_words(address), block[32], earlier = address.step_or_index;
  [[unroll]] for (uint i = 0; i < 5; i++) block[i] = head[i];
  [[unroll]] for (uint i = 0; i < BLOCK_WORDS - 6; i++) {
    uint word = i < N       ? left.words[i % 8]
                : i < 2 * N ? right.words[(i - N) % 8]
                            : i == 2 * N ? PADDING : 0;
    block[5 + i] = straddle(earlier, word);
    earlier = word;
  }
  block[BLOCK_WORDS - 1] = 8 * (4 * BLOCK_WORDS + ADDRESS_BYTES + 8 * N);
  wide_compress(state, block);
  return truncate(state);
}

// T_l of `count` nodes in memory. With two, it is H.
Node hash_t(uint state[16], Address address, uint nodes, uint count) {
  uint head[5] = leading_words(address), earlier = address.step_or_index;
  uint words = N * count;
  // The padding byte is in word 5 + words, and the length takes an eighth of a block.
  uint blocks = (5 + words + BLOCK_WORDS / 8) / BLOCK_WORDS + 1;
  for (uint number = 0; number < blocks; number++) {
    uint block[32];
    [[unroll]] for (uint i = 0; i < BLOCK_WORDS; i++) {
      uint index = BLOCK_WORDS * number + i - 5;
      uint stored = memory[nodes + min(index, words - 1)];
      uint word = index < words ? stored : index == words ? PADDING : 0;
      bool in_address = i < 5 && number == 0;
      block[i] = in_address ? head[i % 5] : straddle(earlier, word);
      earlier = in_address ? earlier : word;
    }
    if (number + 1 == blocks) {
      block[BLOCK_WORDS - 1] = 8 * (4 * BLOCK_WORDS + ADDRESS_BYTES + 4 * words);
    }
    wide_compress(state, block);
  }
  return truncate(state);
}
