// What the files of the SLH-DSA verifier share.
#ifndef CAIRN_ROM_SIGVERIFY_SPX_INTERNAL_H_
#define CAIRN_ROM_SIGVERIFY_SPX_INTERNAL_H_

#include "rom/sigverify/spx_job.h"

// Section 4.2.
enum spx_address_type {
  kWotsHash = 0,
  kWotsPublicKey = 1,
  kTree = 2,
  kForsTree = 3,
  kForsRoots = 4,
};

// Reads big-endian words as a string of bits: base_2b (algorithm 4). Each copy has a reader of its
// own, since an index that they shared would let one fault give both the same wrong digit.
typedef struct bit_reader {
  const uint32_t *words;
  uint32_t position;
} bit_reader_t;

// The next `count` bits, from 1 to 32.
uint32_t bits_take(bit_reader_t *reader, uint32_t count);

// The engine's result, as big-endian words.
void spx_read_result(uint32_t *words, uint32_t count);

static inline uint32_t spx_digest_words(const spx_params_t *params) {
  return (params->digest_bytes + 3) / 4;
}

// One field of the parameter set, from each copy of the job.
#define SPX_PARAM(derivation, field) \
  ((redundant_t){(derivation)[0].job->params->field, (derivation)[1].job->params->field})

// Each of these leaves its node in the engine, for the next.
void spx_fors_public_key(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies]);
void spx_wots_public_key(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies],
                         uint32_t layer);
void spx_hypertree_root(hash_checksum_t *checksum, spx_derivation_t derivation[kCopies]);

// Points the address at the key pair that the derivation has reached.
void spx_address_key_pair(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies]);

#endif  // CAIRN_ROM_SIGVERIFY_SPX_INTERNAL_H_
