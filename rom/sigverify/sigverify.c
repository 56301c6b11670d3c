#include "rom/sigverify/sigverify.h"

#include "rom/drivers/control.h"
#include "rom/sigverify/ecdsa.h"
#include "rom/sigverify/engine_checks.h"
#include "rom/sigverify/rsa.h"

enum { kSharedPairs = kSha256Words + kCopies + kHashAuditPairs };
_Static_assert(kRsaPairs + kSharedPairs <= kComparisonMaxPairs, "the longest comparison fits");

static bool is_rsa(const image_job_t *job) { return job->classical.algorithm == kBignumRsa3072; }

static bool runs_spx(const image_job_t *job) {
  return job->spx_required && job->spx.params != NULL;
}

// The digest goes from one engine to the other by wire, so the hash must be done first.
static void classical_start(const image_job_t *job) {
  (void)hash_status();
  if (is_rsa(job)) {
    rsa_start(&job->classical);
  } else {
    ecdsa_start(&job->classical);
  }
}

// SEC_CM: MESSAGE.HASH.REDUNDANT
static NAMED_CHECK void compare_image_digests(comparison_t *comparison,
                                              const uint32_t *second_digest) {
  add_bignum_value(comparison, kBignumDigest, second_digest, kSha256Words);
}

// SEC_CM: POLICY.REDUNDANT
static NAMED_CHECK void compare_policy_doubt(comparison_t *comparison, const image_job_t *first,
                                             const image_job_t *second) {
  comparison_add(comparison, first->doubt, 0);
  comparison_add(comparison, second->doubt, 0);
}

// Pairs that the attacker cannot choose come last, where a skipped instruction would matter most.
static void classical_compare(const image_job_t *first, const image_job_t *second,
                              const uint32_t *second_digest, const hash_audit_t *audit,
                              comparison_t *comparison) {
  comparison_begin(comparison, (is_rsa(second) ? kRsaPairs : kEcdsaPairs) + kSharedPairs);
  if (is_rsa(first)) {
    rsa_compare(comparison, &second->classical, second_digest);
  } else {
    ecdsa_compare(comparison, &first->classical, &second->classical);
  }
  compare_image_digests(comparison, second_digest);
  compare_policy_doubt(comparison, first, second);
  compare_hash_audit(comparison, audit);
}

void sigverify_forget(evidence_t *evidence) {
  comparison_begin(&evidence->classical, 1);
  comparison_begin(&evidence->spx, 1);
}

void sigverify_collect(const image_job_t *first, const image_job_t *second, evidence_t *evidence) {
  const bool spx = runs_spx(first) && runs_spx(second);
  hash_audit_t audit;
  slh_derivation_t derivation[kCopies];
  uint32_t second_digest[kSha256Words];

  control_phase(kPhaseHashImage);
  hash_reset(&audit);
  message_hash(&audit, &first->message, kHashPassFirst);
  classical_start(first);
  if (spx) {
    slh_digest_message(&audit, &first->spx, &first->message, &derivation[0]);
  }

  message_hash(&audit, &second->message, kHashPassSecond);
  hash_read_digest(second_digest);
  if (spx) {
    slh_digest_message(&audit, &second->spx, &second->message, &derivation[1]);
    control_phase(kPhaseSlhDsa);
    slh_verify(&audit, derivation, &evidence->spx);
  }

  control_phase(kPhaseClassical);
  classical_compare(first, second, second_digest, &audit, &evidence->classical);
  control_phase(kPhaseDecision);
}

rom_error_t sigverify_fault(const image_job_t *job, uint32_t classical_status) {
  if (classical_status == kErrorOk) {
    return job->spx.params == NULL ? kErrorBadSpxConfig : kErrorBadSpxSignature;
  }
  if (!is_rsa(job)) {
    return kErrorBadEcdsaSignature;
  }
  return rsa_signature_is_too_large(&job->classical) ? kErrorLargeRsaSignature
                                                     : kErrorBadRsaSignature;
}
