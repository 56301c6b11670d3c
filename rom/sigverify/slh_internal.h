// What the files of the SLH-DSA verifier share.
#ifndef CAIRN_ROM_SIGVERIFY_SLH_INTERNAL_H_
#define CAIRN_ROM_SIGVERIFY_SLH_INTERNAL_H_

#include "rom/sigverify/slh_dsa.h"

// Section 4.2.
enum slh_address_type {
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
void slh_read_result(uint32_t *words, uint32_t count);

static inline uint32_t slh_digest_words(const slh_params_t *params) {
  return (params->digest_bytes + 3) / 4;
}

// One field of the parameter set, from each copy of the job.
#define PARAM(field) TWICE(derivation[copy].job->params->field)

// Each of these leaves its node in the engine, for the next.
void slh_fors_public_key(hash_audit_t *audit, const slh_derivation_t derivation[kCopies]);
void slh_wots_public_key(hash_audit_t *audit, const slh_derivation_t derivation[kCopies],
                         uint32_t layer);
void slh_hypertree_root(hash_audit_t *audit, slh_derivation_t derivation[kCopies]);

// Points the address at the key pair that the derivation has reached.
void slh_address_key_pair(hash_audit_t *audit, const slh_derivation_t derivation[kCopies]);

#endif  // CAIRN_ROM_SIGVERIFY_SLH_INTERNAL_H_
