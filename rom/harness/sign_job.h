// What `cairn-sim keygen` and `cairn-sim sign` put at the start of flash for sdk/harness.
//
// The harness brackets the library's call with kPhaseSpx and kPhaseDecision. It leaves the public
// key or the signature at the start of SRAM, and exits with the library's result.
#ifndef CAIRN_ROM_HARNESS_SIGN_JOB_H_
#define CAIRN_ROM_HARNESS_SIGN_JOB_H_

#include <stdint.h>

// The message follows it.
typedef struct sign_job {
  uint32_t set;
  uint32_t signs;  // If not, it makes the key from the first three quarters of `key`.
  uint32_t deterministic;
  uint32_t no_recompute;
  uint32_t context_bytes;
  uint32_t message_bytes;
  uint8_t key[128];
  uint8_t context[256];
} sign_job_t;

#endif  // CAIRN_ROM_HARNESS_SIGN_JOB_H_
