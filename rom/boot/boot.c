#include "rom/boot/boot.h"

#include "rom/boot/manifest_fields.h"
#include "rom/boot/plan.h"
#include "rom/boot/recheck.h"
#include "rom/boot/record.h"
#include "rom/boot/settings.h"
#include "rom/drivers/control.h"
#include "rom/drivers/gate.h"

// The ROM has no globals. This lies at the start of SRAM, where the hash engine can reach it.
typedef struct workspace {
  boot_record_t records[kBootStages];
  device_t device[kCopies];
  plan_t plan[kCopies];
  evidence_t evidence;
} workspace_t;
ASSERT_OFFSET(workspace_t, records, 0);
_Static_assert(sizeof(workspace_t) <= 0xc00, "the fuzz targets fence off the rest of SRAM");

static void forget_last_slot(workspace_t *work) {
  plan_forget(&work->plan[0]);
  plan_forget(&work->plan[1]);
  sigverify_forget(&work->evidence);
}

static void forget_devices(workspace_t *work) {
  device_forget(&work->device[0]);
  device_forget(&work->device[1]);
}

// SEC_CM: WORKSPACE.CLEAR
// The next stage works in the same place. One fault there must not leave it with this stage's
// limits or evidence, so they are withdrawn here, where that fault cannot reach.
static void leave_nothing_trusted(workspace_t *work) {
  forget_devices(work);
  forget_last_slot(work);
}

// Inline, so that the words never pass through memory.
static inline __attribute__((always_inline)) rom_error_t decide(const plan_t *plan,
                                                                const evidence_t *evidence) {
  const unlock_t unlock = sigverify_words(evidence);
  if (!sigverify_holds(plan, unlock)) {
    return sigverify_fault(plan, classical_word_status(unlock.classical));
  }
  gate_try(unlock.classical, unlock.spx);
  return kErrorOk;
}

static rom_error_t verify_slot(workspace_t *work, slot_t slot) {
  plan_t *plan = work->plan;
  control_phase(kPhasePolicy);
  forget_last_slot(work);
  image_select(manifest_address(slot));
  const bool manifest_holds = recheck_manifest(slot);

  // SEC_CM: POLICY.REDUNDANT
  TRY(plan_make(&work->device[0], slot, &plan[0]));
  TRY(plan_make(&work->device[1], slot, &plan[1]));
  if (!manifest_holds || !recheck_plan(&plan[0])) {
    plan_forget(&plan[0]);
  }
  sigverify_collect(&plan[0], &plan[1], &work->evidence);
  return decide(&plan[0], &work->evidence);
}

static slot_t newer_slot(void) {
  image_select(manifest_address(kSlotA));
  return manifest_is_older_than_other() ? kSlotB : kSlotA;
}

// If both slots fail, the second one's fault is reported. What OpenTitan traps on is final.
static rom_error_t verify_either_slot(workspace_t *work) {
  const slot_t first = newer_slot();
  const rom_error_t error = verify_slot(work, first);
  if (error == kErrorOk || error == kErrorIllegalInstruction) {
    return error;
  }
  record_other_slot(work->records, error);
  return verify_slot(work, first == kSlotA ? kSlotB : kSlotA);
}

rom_error_t boot_decide(void) {
  workspace_t *work = sram_pointer(kSramBase);
  record_begin(work->records);

  // SEC_CM: OTP.READ.REDUNDANT
  control_phase(kPhaseReadOtp);
  forget_devices(work);
  TRY(device_read(&work->device[0]));
  TRY(device_read(&work->device[1]));

  TRY(verify_either_slot(work));
  // The gate has refused any other word, and this is the fault that OpenTitan gives.
  REQUIRE(manifest_translation_is(kHardenedTrue) || manifest_translation_is(kHardenedFalse),
          kErrorIllegalInstruction);
  record_finish(work->records, work->plan);
  leave_nothing_trusted(work);
  return kErrorOk;
}
