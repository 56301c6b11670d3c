// Checks an image's two signatures, and turns them into the two words that the gate asks for.
#ifndef CAIRN_ROM_SIGVERIFY_SIGVERIFY_H_
#define CAIRN_ROM_SIGVERIFY_SIGVERIFY_H_

#include <stdbool.h>

#include "rom/sigverify/classical.h"
#include "rom/sigverify/comparison.h"
#include "rom/sigverify/spx.h"

// One evaluation of the boot policy: what is to be verified, and with which keys. It must be in
// SRAM, and holds nothing that the attacker wrote.
typedef struct plan {
  // The address of the manifest that it accepted. Zero until it has run to its end.
  uint32_t accepted;
  usage_constraints_t usage;  // this device's values, where the manifest selects them
  classical_job_t classical;
  uint32_t spx_required;
  spx_job_t spx;
} plan_t;

// It must be in SRAM.
typedef struct evidence {
  comparison_t classical;
  comparison_t spx;
  uint32_t scratch[kRsaWords];
} evidence_t;

// Two words, so that the calling convention keeps it in registers.
typedef struct unlock {
  uint32_t classical;
  uint32_t spx;
} unlock_t;

// Leaves evidence that cannot succeed.
void sigverify_forget(evidence_t *evidence);

// Runs both verifiers, side by side on their engines. It decides nothing.
void sigverify_collect(const plan_t *first, const plan_t *second, evidence_t *evidence);

// Inline, so that the words never pass through memory.
static inline __attribute__((always_inline)) unlock_t sigverify_words(const evidence_t *evidence) {
  return (unlock_t){comparison_word(&evidence->classical, kSealClassical),
                    comparison_word(&evidence->spx, kSealSpx)};
}

// Whether the words are worth the gate's one try.
static inline bool sigverify_holds(const plan_t *plan, unlock_t unlock) {
  return classical_word_status(unlock.classical) == kErrorOk &&
         (!plan->spx_required || spx_word_status(unlock.spx) == kErrorOk);
}

// Why they are not. When both signatures fail, it is the classical one's fault.
MUST_USE rom_error_t sigverify_fault(const plan_t *plan, uint32_t classical_status);

#endif  // CAIRN_ROM_SIGVERIFY_SIGVERIFY_H_
