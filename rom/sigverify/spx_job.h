// What the SLH-DSA verifier is given, and what it derives from that.
#ifndef CAIRN_ROM_SIGVERIFY_SPX_JOB_H_
#define CAIRN_ROM_SIGVERIFY_SPX_JOB_H_

#include "rom/base/spx_params.h"
#include "rom/drivers/hash.h"
#include "rom/sigverify/trusted_key.h"

enum { kSpxPrefixWords = 4 };

// It must be in SRAM. The two addresses are the hash engine's.
typedef struct spx_job {
  const spx_params_t *params;
  uint32_t prehashed;
  trusted_key_t key;
  uint32_t key_address;  // PK.seed then PK.root
  uint32_t signature_address;
  span_t prefix;  // what M' has before the message or its digest
  uint32_t empty_context_prefix[kSpxPrefixWords];
} spx_job_t;

// Everything that one copy of the job leads to.
typedef struct spx_derivation {
  const spx_job_t *job;
  uint32_t digest[kSpxMaxDigestWords];  // H_msg, as big-endian words
  uint64_t tree;
  uint32_t leaf;
} spx_derivation_t;

#endif  // CAIRN_ROM_SIGVERIFY_SPX_JOB_H_
