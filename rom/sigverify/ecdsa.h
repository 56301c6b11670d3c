// ECDSA P-256 verification (FIPS 186-5, section 6.4.2).
#ifndef CAIRN_ROM_SIGVERIFY_ECDSA_H_
#define CAIRN_ROM_SIGVERIFY_ECDSA_H_

#include "rom/base/hardened.h"
#include "rom/base/layout.h"
#include "rom/sigverify/classical.h"
#include "rom/sigverify/comparison.h"

enum { kEcdsaPairs = 6 * kP256Words };

// Starts the engine on the digest that the hash engine holds.
void ecdsa_start(const classical_job_t *job);

// Waits for the engine, which was started from `first`.
void ecdsa_compare(comparison_t *comparison, const classical_job_t *first,
                   const classical_job_t *second);

#endif  // CAIRN_ROM_SIGVERIFY_ECDSA_H_
