// Compile-time checks for structures whose bytes are fixed by a format.
#ifndef CAIRN_ROM_BASE_LAYOUT_H_
#define CAIRN_ROM_BASE_LAYOUT_H_

#include <stddef.h>
#include <stdint.h>

#define ASSERT_OFFSET(type, member, offset) \
  _Static_assert(offsetof(type, member) == (offset), #type "." #member " has moved")
#define ASSERT_SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " has changed size")

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define WORDS_IN(object) ((uint32_t)(sizeof(object) / 4))

// Sizes that the formats, the drivers and the verifiers share.
enum crypto_size {
  kSha256Words = 8,
  kP256Words = 8,
  kRsaWords = 96,
};

#endif  // CAIRN_ROM_BASE_LAYOUT_H_
