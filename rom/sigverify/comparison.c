#include "rom/sigverify/comparison.h"

#include "rom/base/hardened.h"
#include "rom/base/words.h"

static uint32_t mask(uint32_t index) { return (index + 1) * kShareStride; }

// The first n shares XOR to mask(0) ^ mask(n): each mask between them appears twice.
static uint32_t share(uint32_t index) { return mask(index) ^ mask(index + 1); }

void comparison_begin(comparison_t *comparison, uint32_t pairs) {
  comparison->pairs_promised = pairs;
  comparison->pairs_added = 0;
  words_clear(comparison->terms, pairs);
}

// Not inline, so that a trace or a fault campaign sees every pair in one place.
__attribute__((noinline)) void comparison_add(comparison_t *comparison, uint32_t recovered,
                                              uint32_t expected) {
  const uint32_t index = comparison->pairs_added++;
  comparison->terms[index] = launder(recovered ^ share(index)) ^ expected;
}

void comparison_add_words(comparison_t *comparison, const uint32_t *recovered,
                          const uint32_t *expected, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    comparison_add(comparison, recovered[i], expected[i]);
  }
}

uint32_t comparison_word(const comparison_t *comparison, seal_t seal) {
  // Blank memory reads as a promise of no pairs, which would otherwise count as kept.
  uint32_t failed = ~mask_if_nonzero(comparison->pairs_added);
  uint32_t word = (seal ^ mask(comparison->pairs_promised)) | failed;
  for (uint32_t i = 0; i < comparison->pairs_added; ++i) {
    const uint32_t term = comparison->terms[i];
    // A mismatch sticks, so that a second one cannot cancel it.
    failed = mask_if_nonzero(failed | (term ^ share(i)));
    word = (word ^ term) | failed;
  }
  return word;
}
