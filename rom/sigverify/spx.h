// SLH-DSA verification (FIPS 205). The algorithm is here, and its hashing is the engine's.
//
// Call spx_digest_message once for each copy of the job, then spx_recover_root and
// spx_compare_root. In names it is `spx`, as in OpenTitan's formats.
#ifndef CAIRN_ROM_SIGVERIFY_SPX_H_
#define CAIRN_ROM_SIGVERIFY_SPX_H_

#include <stdbool.h>

#include "rom/sigverify/comparison.h"
#include "rom/sigverify/message.h"
#include "rom/sigverify/spx_job.h"

// Sets the parameter set and the domain, with an empty context. `params` is null if the config
// word is unknown.
void spx_job_configure(spx_job_t *job, uint32_t config);

// Whether M' holds the message's SHA-256. Longer keys have a longer pre-hash of their own.
static inline bool spx_signs_sha256(const spx_job_t *job) {
  return job->prehashed && job->params->node_words == 4;
}

// If spx_signs_sha256, the engine must hold the message's SHA-256.
void spx_digest_message(const spx_job_t *job, const message_t *message,
                        spx_derivation_t *derivation);

// Leaves the root in the engine and in `root`, which is in SRAM, and begins `comparison`.
void spx_recover_root(spx_derivation_t derivation[kCopies], uint32_t *root,
                      comparison_t *comparison);

// Completes `comparison`, with all that the SLH-DSA word stands for.
void spx_compare_root(const spx_derivation_t derivation[kCopies], const uint32_t *root,
                      comparison_t *comparison);

#endif  // CAIRN_ROM_SIGVERIFY_SPX_H_
