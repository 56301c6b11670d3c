#include "rom/sigverify/sigverify.h"

#include "rom/base/stage.h"
#include "rom/base/words.h"
#include "rom/drivers/control.h"
#include "rom/drivers/image.h"
#include "rom/drivers/rom.h"

static bool runs_spx(const plan_t *plan) { return plan->spx_required && plan->spx.params != NULL; }

static void digest_for_spx(const plan_t *plan, spx_derivation_t *derivation) {
  const message_t message = {&plan->usage, {0, 0}};
  spx_digest_message(&plan->spx, &message, derivation);
}

static void collect_spx(spx_derivation_t derivation[kCopies], evidence_t *evidence) {
  const spx_job_t *job = derivation[0].job;
  spx_recover_root(derivation, evidence->scratch, &evidence->spx);
  image_check_spx(job->key.address, job->params->node_words);
  spx_compare_root(derivation, evidence->scratch, &evidence->spx);
}

// SEC_CM: POLICY.COMPLETE
// Both evaluations ran to their end, and on the manifest that was hashed.
static NAMED_CHECK void compare_policy(comparison_t *comparison, const plan_t *first,
                                       const plan_t *second) {
  comparison_add(comparison, first->accepted, image_selected());
  comparison_add(comparison, second->accepted, image_selected());
}

// SEC_CM: ROM.CHECKSUM
// The two copies of doubled work share their code, so a stored bit that has flipped spoils both.
static NAMED_CHECK void compare_rom_checksum(comparison_t *comparison) {
  comparison_add(comparison, rom_checksum(), 0);
}

static void collect_classical(const plan_t *first, const plan_t *second,
                              const uint32_t *second_digest, evidence_t *evidence) {
  comparison_t *comparison = &evidence->classical;
  // A second stage runs none of the ROM's code, and the ROM has just hashed its own twice.
  const bool is_rom = !stage_is_second();
  comparison_begin(comparison, is_rom + kCopies + kClassicalPairs);
  if (is_rom) {
    compare_rom_checksum(comparison);
  }
  compare_policy(comparison, first, second);
  classical_compare(comparison, &second->classical, second_digest, evidence->scratch);
  image_check_classical(first->classical.key.address);
}

// SEC_CM: EVIDENCE.CLEAR
void sigverify_forget(evidence_t *evidence) {
  comparison_begin(&evidence->classical, 1);
  comparison_begin(&evidence->spx, 1);
}

void sigverify_collect(const plan_t *first, const plan_t *second, evidence_t *evidence) {
  const bool spx = runs_spx(first) && runs_spx(second);
  spx_derivation_t derivation[kCopies];
  uint32_t second_digest[kSha256Words];

  control_phase(kPhaseHashImage);
  image_hash_message(kImageFirstPass, &first->usage);
  if (spx) {
    digest_for_spx(first, &derivation[0]);
  }

  image_hash_message(kImageSecondPass, &second->usage);
  hash_read_digest(second_digest);
  if (spx) {
    digest_for_spx(second, &derivation[1]);
    control_phase(kPhaseSpx);
    collect_spx(derivation, evidence);
    // Or the other slot's verification would find two digests that agree, on its stack.
    words_clear((uint32_t *)derivation, WORDS_IN(derivation));
  }

  control_phase(kPhaseClassical);
  collect_classical(first, second, second_digest, evidence);
  control_phase(kPhaseDecision);
}

rom_error_t sigverify_fault(const plan_t *plan, uint32_t classical_status) {
  if (classical_status != kErrorOk) {
    return classical_fault(&plan->classical);
  }
  return plan->spx.params == NULL ? kErrorBadSpxConfig : kErrorBadSpxSignature;
}
