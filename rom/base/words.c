#include "rom/base/words.h"

void words_copy(uint32_t *to, const uint32_t *from, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    to[i] = from[i];
  }
}

void words_clear(uint32_t *words, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    words[i] = 0;
  }
}

uint32_t words_differ(const uint32_t *left, const uint32_t *right, uint32_t count) {
  uint32_t difference = 0;
  for (uint32_t i = 0; i < count; ++i) {
    difference |= left[i] ^ right[i];
  }
  return difference;
}

uint32_t swap_bytes(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}
