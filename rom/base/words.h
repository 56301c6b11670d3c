// The ROM's stand-ins for <string.h>. They work on whole words.
#ifndef CAIRN_ROM_BASE_WORDS_H_
#define CAIRN_ROM_BASE_WORDS_H_

#include <stdint.h>

void words_copy(uint32_t *to, const uint32_t *from, uint32_t count);
void words_clear(uint32_t *words, uint32_t count);

// Zero if the arrays are equal. For choices: the comparison that decides a boot is in sigverify.
uint32_t words_differ(const uint32_t *left, const uint32_t *right, uint32_t count);

// Between a word of a byte string in memory and the same four bytes as a big-endian number.
uint32_t swap_bytes(uint32_t word);

#endif  // CAIRN_ROM_BASE_WORDS_H_
