#include "rom/boot/plan.h"

#include "rom/boot/keys.h"
#include "rom/boot/manifest_check.h"
#include "rom/boot/manifest_fields.h"

// The stored words are never used: a constraint holds only if the signer wrote what the device has.
static void bind_to_device(const usage_constraints_t *identity, usage_constraints_t *usage) {
  const uint32_t *actual = (const uint32_t *)identity;
  uint32_t *bound = (uint32_t *)usage;
  for (uint32_t i = 1; i < WORDS_IN(*usage); ++i) {
    bound[i] = manifest_selects(i - 1) ? actual[i] : kManifestFiller;
  }
}

// SEC_CM: MANIFEST.SLOT.BINDING
// Code that is linked for one slot and run from the other reads its data from the attacker's.
static bool may_run_from(const device_t *device, slot_t slot) {
  if (manifest_translation_is(kHardenedTrue)) {
    return true;
  }
  if (manifest_is_bound_to(kSlotA) || manifest_is_bound_to(kSlotB)) {
    return manifest_is_bound_to(slot);
  }
  return !device->binding_required;
}

void plan_forget(plan_t *plan) { plan->accepted = 0; }

rom_error_t plan_make(const device_t *device, slot_t slot, plan_t *plan) {
  REQUIRE(slot <= kSlotB && image_selected() == flash_address(slot, 0), kErrorIllegalInstruction);
  TRY(manifest_check(device));
  REQUIRE(manifest_version_is_at_least(device->min_security_version), kErrorRollback);
  REQUIRE(may_run_from(device, slot), kErrorBadBaseAddress);
  TRY(keys_select(device, plan));

  bind_to_device(&device->identity, &plan->usage);
  plan->accepted = flash_address(slot, 0);
  return kErrorOk;
}
