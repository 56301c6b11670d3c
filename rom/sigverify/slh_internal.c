#include "rom/sigverify/slh_internal.h"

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

void slh_read_result(uint32_t *words, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    words[i] = swap_bytes(hash_result_word(i));
  }
}

void slh_address_key_pair(hash_audit_t *audit, const slh_derivation_t derivation[kCopies]) {
  hash_set_tree(audit, TWICE((uint32_t)(derivation[copy].tree >> 32)),
                TWICE((uint32_t)derivation[copy].tree));
  hash_set_key_pair(audit, TWICE(derivation[copy].leaf));
}
