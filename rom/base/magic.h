// The three words that decide a boot. They are OpenTitan's, and are here for compile-time
// arithmetic and for the host tools: none of them may end up as a constant in the ROM.
#ifndef CAIRN_ROM_BASE_MAGIC_H_
#define CAIRN_ROM_BASE_MAGIC_H_

enum magic_word {
  kClassicalSuccess = 0x2f06b4e0,
  // Also the value of the OTP enable word that turns SLH-DSA off, so that it can stand in.
  kSpxSuccess = 0x8d6c8c17,
  kUnlockWord = 0xa26a38f7,
};

_Static_assert((kClassicalSuccess ^ kSpxSuccess) == kUnlockWord, "the two words make the third");

// Hamming distance 8.
enum hardened_bool {
  kHardenedTrue = 0x739,
  kHardenedFalse = 0x1d4,
};

#endif  // CAIRN_ROM_BASE_MAGIC_H_
