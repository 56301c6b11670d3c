#include "rom/sigverify/ecdsa.h"

#include "rom/sigverify/engine_checks.h"

void ecdsa_start(const classical_job_t *job) {
  bignum_load(kBignumKey, job->key, 2 * kP256Words);
  bignum_load(kBignumSignature, job->signature, 2 * kP256Words);
  bignum_start(kBignumEcdsaP256);
}

void ecdsa_compare(comparison_t *comparison, const classical_job_t *first,
                   const classical_job_t *second) {
  // Twice, because anyone can compute the recovered x and plant it beside r.
  compare_bignum(comparison, kBignumResult, first->signature, kP256Words);
  compare_bignum(comparison, kBignumResult, second->signature, kP256Words);
  // SEC_CM: BIGNUM.OPERAND.READBACK
  compare_bignum(comparison, kBignumSignature, second->signature, 2 * kP256Words);
  compare_bignum(comparison, kBignumKey, second->key, 2 * kP256Words);
}
