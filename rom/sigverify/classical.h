// ECDSA P-256 (FIPS 186-5, section 6.4.2) and RSASSA-PKCS1-v1_5 with SHA-256 (RFC 8017, section
// 8.2.2). The first pass starts the bignum engine, and what is left is to compare its result.
#ifndef CAIRN_ROM_SIGVERIFY_CLASSICAL_H_
#define CAIRN_ROM_SIGVERIFY_CLASSICAL_H_

#include "rom/base/error.h"
#include "rom/drivers/bignum.h"
#include "rom/sigverify/comparison.h"
#include "rom/sigverify/trusted_key.h"

typedef struct classical_job {
  bignum_operation_t algorithm;
  trusted_key_t key;
} classical_job_t;

enum { kClassicalPairs = 3 * kSha256Words };

// Waits for the engine. `digest` is the second pass's. `scratch` is kRsaWords of SRAM.
void classical_compare(comparison_t *comparison, const classical_job_t *job, const uint32_t *digest,
                       uint32_t *scratch);

// Why the signature did not hold.
MUST_USE rom_error_t classical_fault(const classical_job_t *job);

#endif  // CAIRN_ROM_SIGVERIFY_CLASSICAL_H_
