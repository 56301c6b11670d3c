#include "rom/sigverify/ecdsa.h"

#include "rom/sigverify/engine_checks.h"

void ecdsa_start(const classical_job_t *job) {
  bignum_load(kBignumKey, job->key, 2 * kP256Words);
  bignum_load(kBignumSignature, job->signature, 2 * kP256Words);
  bignum_start(kBignumEcdsaP256);
}

// Twice, because anyone can compute the recovered x and plant it beside r.
static NAMED_CHECK void compare_ecdsa_r(comparison_t *comparison, const classical_job_t *first,
                                        const classical_job_t *second) {
  add_bignum_value(comparison, kBignumResult, first->signature, kP256Words);
  add_bignum_value(comparison, kBignumResult, second->signature, kP256Words);
}

// SEC_CM: BIGNUM.OPERAND.READBACK
static NAMED_CHECK void compare_ecdsa_operands(comparison_t *comparison,
                                               const classical_job_t *job) {
  add_bignum_value(comparison, kBignumSignature, job->signature, 2 * kP256Words);
  add_bignum_value(comparison, kBignumKey, job->key, 2 * kP256Words);
}

void ecdsa_compare(comparison_t *comparison, const classical_job_t *first,
                   const classical_job_t *second) {
  compare_ecdsa_r(comparison, first, second);
  compare_ecdsa_operands(comparison, second);
}
