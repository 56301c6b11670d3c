// The one hardened comparison, shared by ECDSA, RSA and SLH-DSA.
//
// SEC_CM: SIGVERIFY.COMPARISON
// A verifier says how many words it will compare, then adds them in pairs. A matching pair leaves
// a share, and the success word is the XOR of a seal and exactly that many shares. So it cannot be
// reached by skipping a pair, a loop or a verifier, and no branch leads to it.
#ifndef CAIRN_ROM_SIGVERIFY_COMPARISON_H_
#define CAIRN_ROM_SIGVERIFY_COMPARISON_H_

#include <stdint.h>

#include "rom/base/error.h"
#include "rom/base/magic.h"

enum {
  kComparisonMaxPairs = 40,
  // Odd, with its bits spread, so that the shares are all different and none is zero.
  kShareStride = 0x9e3779b1,
};

// A success word with the first of its shares taken out, so that the ROM never holds the word.
typedef enum seal {
  kSealClassical = kClassicalSuccess ^ kShareStride,
  kSealSpx = kSpxSuccess ^ kShareStride,
} seal_t;

typedef struct comparison {
  uint32_t pairs_promised;
  uint32_t pairs_added;
  uint32_t terms[kComparisonMaxPairs];
} comparison_t;

// Leaves a comparison that cannot succeed until `pairs` matching pairs, at least one, are added.
void comparison_begin(comparison_t *comparison, uint32_t pairs);

void comparison_add(comparison_t *comparison, uint32_t recovered, uint32_t expected);
void comparison_add_words(comparison_t *comparison, const uint32_t *recovered,
                          const uint32_t *expected, uint32_t count);

// Marks a function that adds the pairs of one check. Its name starts with `compare_`, and it stays
// whole, so that a trace or a fault campaign can say which check failed.
#define NAMED_CHECK __attribute__((noinline))

// The seal's success word if every promised pair was added and matched; all ones on a mismatch.
MUST_USE uint32_t comparison_word(const comparison_t *comparison, seal_t seal);

// kErrorOk for the success words, by OpenTitan's arithmetic. These only choose between trying the
// gate and reporting a fault: the gate judges the whole words.
static inline uint32_t classical_word_status(uint32_t word) {
  return (word << 22 ^ word << 19 ^ word << 3) >> 21;
}

static inline uint32_t spx_word_status(uint32_t word) {
  return (word << 22 ^ word << 8 ^ word << 1) >> 20;
}

#endif  // CAIRN_ROM_SIGVERIFY_COMPARISON_H_
