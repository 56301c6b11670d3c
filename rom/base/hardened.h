// Primitives for code that must stay safe when one instruction or one value is corrupted.
#ifndef CAIRN_ROM_BASE_HARDENED_H_
#define CAIRN_ROM_BASE_HARDENED_H_

#include <stdint.h>

// Hides a value from the compiler, which would otherwise remove a check that looks redundant.
static inline uint32_t launder(uint32_t value) {
#ifndef __clang_analyzer__  // which should see that the value is unchanged
  __asm__ volatile("" : "+r"(value));
#endif
  return value;
}

// All ones if `value` is not zero, without a branch.
static inline uint32_t mask_if_nonzero(uint32_t value) {
  return 0U - (launder(value | (0U - value)) >> 31);
}

// For a function that both a step and its check use. Each gets its own instructions, so that one
// lasting fault cannot spoil the two alike.
#define UNSHARED inline __attribute__((always_inline))

// Whatever decides a boot is worked out twice, from data that was read twice. One fault can spoil
// only one copy.
enum { kCopies = 2 };

// One value, derived twice. The first drives the hardware and the second checks what it did.
typedef struct redundant {
  uint32_t first;
  uint32_t second;
} redundant_t;

// For a value that needs no second derivation: a wrong one can only spoil the result, or the whole
// computation is run twice.
static inline redundant_t once(uint32_t value) { return (redundant_t){value, value}; }

#endif  // CAIRN_ROM_BASE_HARDENED_H_
