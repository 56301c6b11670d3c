#include "rom/base/spx_params.h"

#include "rom/base/otp_layout.h"

#define BYTES(bits) (((bits) + 7) / 8)

// Equation 5.2 and algorithm 1.
#define LEN1(n, log_w) (8 * (n) / (log_w))
#define LEN2(n, log_w) (((31 - __builtin_clz(LEN1(n, log_w) * ((1 << (log_w)) - 1))) / (log_w)) + 1)

#define SET(name, hash_core, n, d, h, a, k, log_w)                                         \
  {                                                                                        \
      .config_pure = kSpxConfig##name##Pure,                                               \
      .config_prehash = kSpxConfig##name##Prehash,                                         \
      .node_words = (n) / 4,                                                               \
      .layers = (d),                                                                       \
      .tree_height = (h),                                                                  \
      .fors_height = (a),                                                                  \
      .fors_trees = (k),                                                                   \
      .lg_w = (log_w),                                                                     \
      .message_chains = LEN1(n, log_w),                                                    \
      .checksum_chains = LEN2(n, log_w),                                                   \
      .digest_bytes = BYTES((k) * (a)) + BYTES(((d) - 1) * (h)) + BYTES(h),                \
      .signature_bytes =                                                                   \
          (n) * (1 + ((k) * (1 + (a))) + ((d) * ((h) + LEN1(n, log_w) + LEN2(n, log_w)))), \
      .core = (hash_core),                                                                 \
  }

// Append only: OTP names these rows by number.
// clang-format off
const spx_params_t kSpxParamsTable[kSpxSets] = {
    //                                n   d  h'   a   k  lg w
    SET(Sha2128s,      kCoreSha256, 16,  7,  9, 12, 14, 4),
    SET(Sha2128f,      kCoreSha256, 16, 22,  3,  6, 33, 4),
    SET(Sha2192s,      kCoreSha512, 24,  7,  9, 14, 17, 4),
    SET(Sha2192f,      kCoreSha512, 24, 22,  3,  8, 33, 4),
    SET(Sha2256s,      kCoreSha512, 32,  8,  8, 14, 22, 4),
    SET(Sha2256f,      kCoreSha512, 32, 17,  4,  9, 35, 4),
    SET(Shake128s,     kCoreKeccak, 16,  7,  9, 12, 14, 4),
    SET(Shake128f,     kCoreKeccak, 16, 22,  3,  6, 33, 4),
    SET(Shake192s,     kCoreKeccak, 24,  7,  9, 14, 17, 4),
    SET(Shake192f,     kCoreKeccak, 24, 22,  3,  8, 33, 4),
    SET(Shake256s,     kCoreKeccak, 32,  8,  8, 14, 22, 4),
    SET(Shake256f,     kCoreKeccak, 32, 17,  4,  9, 35, 4),
    SET(Sha2128sQ20,   kCoreSha256, 16,  1, 18, 24,  6, 4),
    SET(Sha2128Cap24,  kCoreSha256, 16,  1, 22, 24,  6, 2),
    SET(Sha2192Cap24,  kCoreSha512, 24,  1, 21, 25,  9, 3),
    SET(Sha2256Cap24,  kCoreSha512, 32,  1, 21, 25, 12, 2),
    SET(Shake128sQ20,  kCoreKeccak, 16,  1, 18, 24,  6, 4),
    SET(Shake128Cap24, kCoreKeccak, 16,  1, 22, 24,  6, 2),
    SET(Shake192Cap24, kCoreKeccak, 24,  1, 21, 25,  9, 3),
    SET(Shake256Cap24, kCoreKeccak, 32,  1, 21, 25, 12, 2),
};
// clang-format on

const spx_params_t *spx_params_find(uint32_t config) {
  for (const spx_params_t *set = kSpxParamsTable; set != kSpxParamsTable + kSpxSets; ++set) {
    if (config == set->config_pure || config == set->config_prehash) {
      return set;
    }
  }
  return NULL;
}

const spx_params_t *spx_params_table(void) { return kSpxParamsTable; }
