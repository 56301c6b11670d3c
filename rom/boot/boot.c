#include "rom/boot/boot.h"

#include "rom/base/words.h"
#include "rom/boot/keys.h"
#include "rom/boot/plan.h"
#include "rom/drivers/control.h"
#include "rom/drivers/gate.h"

// The ROM has no globals. This lies at the start of SRAM, where the hash engine can reach it.
typedef struct workspace {
  device_t device[kCopies];
  plan_t plan[kCopies];
  evidence_t evidence;
} workspace_t;

// SEC_CM: MANIFEST.COPY
// The attacker writes most of the manifest, so no pointer into the workspace or the stack may be
// one flipped bit away from it.
enum { kManifestCopyAddress = kSramBase + 0x6000 };
_Static_assert(sizeof(workspace_t) <= 0x2000, "the workspace is two address bits from the copy");

static rom_error_t verify_slot(workspace_t *work, slot_t slot) {
  slot_copy_t *taken = sram_pointer(kManifestCopyAddress);
  manifest_t *manifest = &taken->manifest;
  plan_t *plan = work->plan;

  control_phase(kPhasePolicy);
  plan_forget(&plan[0]);
  plan_forget(&plan[1]);
  sigverify_forget(&work->evidence);
  flash_read(slot, 0, (uint32_t *)manifest, WORDS_IN(*manifest));
  keys_copy_carried(slot, taken);

  TRY(plan_make(&work->device[0], manifest, slot, &plan[0]));
  TRY(plan_make(&work->device[1], manifest, slot, &plan[1]));
  // SEC_CM: MANIFEST.COPY.READBACK
  // A copy that is stale, or the other slot's, would lend this slot its signature.
  plan[1].job.doubt |= flash_differs(plan[1].entry.slot, (uint32_t *)manifest, WORDS_IN(*manifest));
  sigverify_collect(&plan[0].job, &plan[1].job, &work->evidence);

  const unlock_t unlock = sigverify_words(&work->evidence);
  if (!sigverify_holds(&plan[0].job, unlock)) {
    return sigverify_fault(&plan[0].job, classical_word_status(unlock.classical));
  }
  gate_try(unlock.classical, unlock.spx,
           TWICE(flash_address(plan[copy].entry.slot, plan[copy].entry.code_start)),
           TWICE(flash_address(plan[copy].entry.slot, plan[copy].entry.code_end)));
  return kErrorOk;
}

// Nothing is verified yet, so an erased slot sorts first. The order is not a security decision.
static slot_t newer_slot(void) {
  static const uint32_t kOrder[] = {offsetof(manifest_t, security_version),
                                    offsetof(manifest_t, version_major),
                                    offsetof(manifest_t, version_minor)};
  for (uint32_t i = 0; i < COUNT_OF(kOrder); ++i) {
    const uint32_t a = flash_word(kSlotA, kOrder[i]);
    const uint32_t b = flash_word(kSlotB, kOrder[i]);
    if (a != b) {
      return a > b ? kSlotA : kSlotB;
    }
  }
  return kSlotA;
}

// If both slots fail, the second one's fault is reported. What OpenTitan traps on is final.
static rom_error_t verify_either_slot(workspace_t *work) {
  const slot_t first = newer_slot();
  const rom_error_t error = verify_slot(work, first);
  if (error == kErrorOk || error == kErrorIllegalInstruction) {
    return error;
  }
  return verify_slot(work, first == kSlotA ? kSlotB : kSlotA);
}

static rom_error_t take_entry(const plan_t *plan, entry_t *entry) {
  words_copy((uint32_t *)entry, (const uint32_t *)&plan->entry, WORDS_IN(*entry));
  const uint32_t translation = entry->address_translation;
  return translation == kHardenedTrue || translation == kHardenedFalse ? kErrorOk
                                                                       : kErrorIllegalInstruction;
}

rom_error_t boot_select(entry_t entry[kCopies]) {
  workspace_t *work = sram_pointer(kSramBase);

  // SEC_CM: OTP.READ.REDUNDANT
  control_phase(kPhaseReadOtp);
  TRY(device_read(&work->device[0]));
  TRY(device_read(&work->device[1]));

  TRY(verify_either_slot(work));
  TRY(take_entry(&work->plan[0], &entry[0]));
  return take_entry(&work->plan[1], &entry[1]);
}
