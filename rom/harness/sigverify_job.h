// What `cairn-sim sigverify` puts at the start of flash for the harness.
//
// The harness brackets the ROM's hardened verifier with kPhaseSpx and kPhaseDecision, then
// halts with kErrorOk or a fault.
#ifndef CAIRN_ROM_HARNESS_SIGVERIFY_JOB_H_
#define CAIRN_ROM_HARNESS_SIGVERIFY_JOB_H_

#include "rom/base/spx_params.h"

enum sigverify_job_limit {
  // Domain byte, length byte, 255 bytes of context and an 11-byte OID.
  kJobMaxPrefixWords = 67,
};

// M' is the prefix, then the message or its pre-hash. Offsets are into flash, and word-aligned.
typedef struct sigverify_job {
  uint32_t config;  // an OTP config word: it gives the set, and whether the message is hashed first
  uint32_t public_key[2 * kSpxMaxNodeWords];
  uint32_t prefix_bytes;
  uint32_t prefix[kJobMaxPrefixWords];
  uint32_t message_offset;
  uint32_t message_bytes;
  uint32_t signature_offset;
  uint32_t signature_bytes;
} sigverify_job_t;

#endif  // CAIRN_ROM_HARNESS_SIGVERIFY_JOB_H_
