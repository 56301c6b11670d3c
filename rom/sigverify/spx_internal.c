#include "rom/sigverify/spx_internal.h"

#include "rom/base/words.h"

uint32_t bits_take(bit_reader_t *reader, uint32_t count) {
  const uint32_t *word = &reader->words[reader->position / 32];
  const uint32_t used = reader->position % 32;
  uint32_t window = word[0] << used;
  if (used + count > 32) {
    window |= word[1] >> (32 - used);
  }
  reader->position += count;
  return window >> (32 - count);
}

void spx_read_result(uint32_t *words, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    words[i] = swap_bytes(hash_result_word(i));
  }
}

void spx_address_key_pair(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies]) {
  const uint64_t first = derivation[0].tree;
  const uint64_t second = derivation[1].tree;
  hash_set_tree(checksum, (redundant_t){first >> 32, second >> 32}, (redundant_t){first, second});
  hash_set_key_pair(checksum, (redundant_t){derivation[0].leaf, derivation[1].leaf});
}
