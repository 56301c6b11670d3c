#include "rom/sigverify/comparison.h"

#include "rom/base/hardened.h"
#include "rom/base/words.h"

static uint32_t post(uint32_t index) { return (index + 1) * kShareStride; }

// The first n shares XOR to post(0) ^ post(n): each post between them appears twice.
static uint32_t share(uint32_t index) { return post(index) ^ post(index + 1); }

void comparison_begin(comparison_t *comparison, uint32_t pairs) {
  comparison->pairs_promised = pairs;
  comparison->pairs_added = 0;
  words_clear(comparison->terms, pairs);
}

void comparison_add(comparison_t *comparison, uint32_t recovered, uint32_t expected) {
  const uint32_t index = comparison->pairs_added++;
  comparison->terms[index] = launder(recovered ^ share(index)) ^ expected;
}

uint32_t comparison_word(const comparison_t *comparison, seal_t seal) {
  // Blank memory reads as a promise of no pairs, which would otherwise count as kept.
  uint32_t failed = ~mask_if_nonzero(comparison->pairs_added);
  uint32_t word = (seal ^ post(comparison->pairs_promised)) | failed;
  for (uint32_t i = 0; i < comparison->pairs_added; ++i) {
    const uint32_t term = comparison->terms[i];
    // A mismatch sticks, so that a second one cannot cancel it.
    failed = mask_if_nonzero(failed | (term ^ share(i)));
    word = (word ^ term) | failed;
  }
  return word;
}
