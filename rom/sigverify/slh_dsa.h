// SLH-DSA verification (FIPS 205). The algorithm is here, and its hashing is the engine's.
//
// Call slh_digest_message once for each copy of the job, then slh_verify.
#ifndef CAIRN_ROM_SIGVERIFY_SLH_DSA_H_
#define CAIRN_ROM_SIGVERIFY_SLH_DSA_H_

#include <stdbool.h>

#include "rom/base/slh_params.h"
#include "rom/sigverify/comparison.h"
#include "rom/sigverify/message.h"

enum { kSlhPrefixWords = 4 };

// It must be in SRAM, and so must the key.
typedef struct slh_job {
  const slh_params_t *params;
  uint32_t prehashed;
  const uint32_t *public_key;  // PK.seed then PK.root
  uint32_t signature_address;
  span_t prefix;  // what M' has before the message or its digest
  uint32_t empty_context_prefix[kSlhPrefixWords];
} slh_job_t;

// Everything that one copy of the job leads to.
typedef struct slh_derivation {
  const slh_job_t *job;
  uint32_t digest[kSlhMaxDigestWords];  // H_msg, as big-endian words
  uint64_t tree;
  uint32_t leaf;
} slh_derivation_t;

// Sets the parameter set and the domain, with an empty context. `params` is null if the config
// word is unknown.
void slh_job_configure(slh_job_t *job, uint32_t config);

// Whether M' holds the message's SHA-256. Longer keys have a longer pre-hash of their own.
static inline bool slh_signs_sha256(const slh_job_t *job) {
  return job->prehashed && job->params->node_words == 4;
}

// If slh_signs_sha256, the engine must hold the message's SHA-256.
void slh_digest_message(hash_audit_t *audit, const slh_job_t *job, const message_t *message,
                        slh_derivation_t *derivation);

// Recovers the root, and fills `comparison` with all that the SLH-DSA word stands for.
void slh_verify(hash_audit_t *audit, slh_derivation_t derivation[kCopies],
                comparison_t *comparison);

#endif  // CAIRN_ROM_SIGVERIFY_SLH_DSA_H_
