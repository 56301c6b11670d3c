// The SLH-DSA parameter sets that the ROM verifies (FIPS 205, table 2, and the limited sets).
#ifndef CAIRN_ROM_BASE_SPX_PARAMS_H_
#define CAIRN_ROM_BASE_SPX_PARAMS_H_

#include <stdint.h>

#include "rom/base/hash_core.h"

// Buffers are sized for every set that the hash engine's commands can express.
enum spx_limit {
  kSpxMaxNodeWords = 8,
  kSpxMaxDigestWords = 16,
};

enum spx_table { kSpxSets = 20 };

typedef struct spx_params {
  uint32_t config_pure;  // the OTP config words that select this set
  uint32_t config_prehash;
  uint32_t node_words;   // n / 4
  uint32_t layers;       // d
  uint32_t tree_height;  // h'
  uint32_t fors_height;  // a
  uint32_t fors_trees;   // k
  uint32_t lg_w;
  uint32_t message_chains;   // len1
  uint32_t checksum_chains;  // len2
  uint32_t digest_bytes;     // m
  uint32_t signature_bytes;
  uint32_t core;
} spx_params_t;

extern const spx_params_t kSpxParamsTable[kSpxSets];

// The set that an OTP config word selects, or null.
const spx_params_t *spx_params_find(uint32_t config);

// The first of kSpxSets rows.
const spx_params_t *spx_params_table(void);

#endif  // CAIRN_ROM_BASE_SPX_PARAMS_H_
