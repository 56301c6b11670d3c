// SHA-256 on the CPU (FIPS 180-4). RV32IMC has no rotation, so each is three instructions.
#include "rom/base/words.h"
#include "rom/bench/hasher.h"

static const uint32_t kInitial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                     0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t kRoundConstants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static inline uint32_t rotate(uint32_t word, uint32_t count) {
  return word >> count | word << (32 - count);
}

// `w` starts with the block, and has room for the whole schedule.
static void compress(uint32_t state[8], uint32_t w[64]) {
#pragma GCC unroll 48
  for (uint32_t t = 16; t < 64; ++t) {
    w[t] = w[t - 16] + (rotate(w[t - 15], 7) ^ rotate(w[t - 15], 18) ^ w[t - 15] >> 3) + w[t - 7] +
           (rotate(w[t - 2], 17) ^ rotate(w[t - 2], 19) ^ w[t - 2] >> 10);
  }

  // The variables stay where they are, and their names move: a is v[-t mod 8].
  uint32_t v[8];
  for (uint32_t i = 0; i < 8; ++i) {
    v[i] = state[i];
  }
#pragma GCC unroll 64
  for (uint32_t t = 0; t < 64; ++t) {
#define V(index) v[((index) - t) % 8]
    V(7) += (rotate(V(4), 6) ^ rotate(V(4), 11) ^ rotate(V(4), 25)) +
            (V(6) ^ (V(4) & (V(5) ^ V(6)))) + kRoundConstants[t] + w[t];
    V(3) += V(7);
    V(7) += (rotate(V(0), 2) ^ rotate(V(0), 13) ^ rotate(V(0), 22)) +
            (V(1) ^ ((V(0) ^ V(1)) & (V(1) ^ V(2))));
  }
  for (uint32_t i = 0; i < 8; ++i) {
    state[i] += v[i];
  }
}

void hasher_sha256(uint32_t *buffer, uint32_t bytes, uint32_t *digest) {
  const uint32_t words = 16 * ((bytes + 72) / 64);
  for (uint32_t i = bytes; i < 4 * words; ++i) {
    ((uint8_t *)buffer)[i] = i == bytes ? 0x80 : 0;
  }
  buffer[words - 1] = big_endian(8 * bytes);

  uint32_t w[64];
  words_copy(digest, kInitial, 8);
  for (uint32_t i = 0; i < words; ++i) {
    w[i % 16] = big_endian(buffer[i]);
    if (i % 16 == 15) {
      compress(digest, w);
    }
  }
  for (uint32_t i = 0; i < 8; ++i) {
    digest[i] = big_endian(digest[i]);
  }
}

void hasher_seed(hasher_t *hasher, const uint32_t *seed) {
  uint32_t w[64];
  for (uint32_t i = 0; i < 16; ++i) {
    w[i] = i < kNodeWords ? big_endian(seed[i]) : 0;
  }
  words_copy(hasher->midstate, kInitial, 8);
  compress(hasher->midstate, w);
}

void hasher_node(const hasher_t *hasher, const input_t *input, uint32_t nodes, node_t *node) {
  const uint32_t *words = (const uint32_t *)input;
  const uint32_t count = kAddressWords + (nodes * kNodeWords);
  uint32_t state[8];
  uint32_t w[64];
  for (uint32_t i = 0; i < 8; ++i) {
    state[i] = hasher->midstate[i];
  }

  // The input is two bytes and `count` words, so each word of a block is two halves. The length
  // fits in the last block of every input that SHA2-128s has.
  uint32_t half = big_endian(words[0]) >> 16;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t word = big_endian(words[i + 1]);
    w[i % 16] = half << 16 | word >> 16;
    half = word;
    if (i % 16 == 15) {
      compress(state, w);
    }
  }
  w[count % 16] = half << 16 | 0x8000;
  for (uint32_t i = (count % 16) + 1; i < 15; ++i) {
    w[i] = 0;
  }
  w[15] = 8 * (64 + 2 + (4 * count));
  compress(state, w);
  for (uint32_t i = 0; i < kNodeWords; ++i) {
    node->words[i] = big_endian(state[i]);
  }
}
