// The rest of slh_verify_internal (algorithm 20), once the message has been digested.
#include "rom/sigverify/slh_dsa.h"

#include "rom/drivers/bus.h"
#include "rom/sigverify/engine_checks.h"
#include "rom/sigverify/slh_internal.h"

// The signature is R, then every node in the order that verification needs it.
static uint32_t first_node_address(const slh_job_t *job) {
  return job->signature_address + (4 * job->params->node_words);
}

static uint32_t node_words_in_signature(const slh_params_t *params) {
  return (params->signature_bytes / 4) - params->node_words;
}

// Every node hash starts with PK.seed, so a core takes it once.
static void seed_core(hash_audit_t *audit, const slh_derivation_t derivation[kCopies],
                      twin_t core) {
  const slh_job_t *job = derivation[0].job;
  hash_configure_core(audit, core, PARAM(node_words), PARAM(lg_w));
  hash_begin(audit, kHashMidstate);
  hash_absorb(audit, (span_t){sram_address(job->public_key), 4 * job->params->node_words},
              kHashPassNone);
  hash_finish(audit);
}

static void queue_root(hash_audit_t *audit, slh_derivation_t derivation[kCopies]) {
  // F is SHA-256 in every SHA2 set (section 11.2.2).
  if (derivation[0].job->params->core == kCoreSha512) {
    seed_core(audit, derivation, once(kCoreSha256));
  }
  seed_core(audit, derivation, PARAM(core));

  hash_fetch(audit, TWICE(first_node_address(derivation[copy].job)),
             TWICE(node_words_in_signature(derivation[copy].job->params)));
  slh_fors_public_key(audit, derivation);
  slh_hypertree_root(audit, derivation);
}

// SEC_CM: MESSAGE.HASH.REDUNDANT
static NAMED_CHECK void compare_slh_digests(comparison_t *comparison,
                                            const slh_derivation_t derivation[kCopies]) {
  for (uint32_t i = 0; i < slh_digest_words(derivation[0].job->params); ++i) {
    comparison_add(comparison, derivation[0].digest[i], derivation[1].digest[i]);
  }
}

// Twice, because anyone can compute the recovered root and plant it where a pointer may stray.
static NAMED_CHECK void compare_slh_root(comparison_t *comparison,
                                         const slh_derivation_t derivation[kCopies]) {
  const uint32_t node_words = derivation[0].job->params->node_words;
  for (uint32_t copy = 0; copy < kCopies; ++copy) {
    add_hash_result(comparison, derivation[copy].job->public_key + node_words, node_words);
  }
}

void slh_verify(hash_audit_t *audit, slh_derivation_t derivation[kCopies],
                comparison_t *comparison) {
  queue_root(audit, derivation);

  const slh_params_t *promised = derivation[1].job->params;
  comparison_begin(comparison,
                   slh_digest_words(promised) + (kCopies * promised->node_words) + kHashAuditPairs);

  compare_slh_digests(comparison, derivation);
  compare_slh_root(comparison, derivation);
  compare_hash_audit(comparison, audit);
}
