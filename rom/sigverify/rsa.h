// RSA-3072 verification with SHA-256: RSASSA-PKCS1-v1_5 (RFC 8017, section 8.2.2).
#ifndef CAIRN_ROM_SIGVERIFY_RSA_H_
#define CAIRN_ROM_SIGVERIFY_RSA_H_

#include <stdbool.h>

#include "rom/base/layout.h"
#include "rom/sigverify/classical.h"
#include "rom/sigverify/comparison.h"

enum { kRsaPairs = 2 * kRsaWords };

void rsa_start(const classical_job_t *job);

// Waits for the engine. `job` is not the copy that started it.
void rsa_compare(comparison_t *comparison, const classical_job_t *job, const uint32_t *digest);

// Only chooses the fault to report: the engine refuses such a signature by itself.
bool rsa_signature_is_too_large(const classical_job_t *job);

#endif  // CAIRN_ROM_SIGVERIFY_RSA_H_
