// Deliberate faults, compiled with the ROM's code, that show each sanitizer to be at work.
#include "rom/base/words.h"

// Each is harmless when `excess` is 0, and wrong when it is 1.

uint32_t fault_stack(uint32_t excess) {
  uint32_t words[4];
  words_clear(words, 4 + excess);
  return words[0];
}

uint32_t fault_shift(uint32_t excess) { return 1u << (31 + excess); }

typedef struct buffer {
  uint32_t count;
  uint32_t last_member[4];
} buffer_t;

uint32_t fault_last_member(uint32_t excess, const buffer_t *buffers) {
  return buffers->last_member[3 + excess];
}
