#include "rom/boot/plan.h"

#include "rom/boot/keys.h"
#include "rom/boot/manifest_check.h"
#include "rom/boot/manifest_fields.h"
#include "rom/boot/settings.h"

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

// An owner's image names the address at which its manifest runs. As in OpenTitan, one that names
// none is taken only where the oldest layout had it.
static bool owner_may_run_from(const device_t *device, slot_t slot) {
  const bool translated = manifest_translation_is(kHardenedTrue);
  if (manifest_base_is(translated ? kOwnerWindowBase + manifest_offset()
                                  : manifest_address(slot))) {
    return true;
  }
  const bool names_none = manifest_major_is(kManifestMajorRsa) || manifest_base_is(kManifestFiller);
  return names_none && manifest_offset() == kDefaultOwnerOffset &&
         (translated || !device->binding_required);
}

void plan_forget(plan_t *plan) { plan->accepted = 0; }

rom_error_t plan_make(const device_t *device, slot_t slot, plan_t *plan) {
  REQUIRE(slot <= kSlotB && image_selected() == manifest_address(slot), kErrorIllegalInstruction);
  TRY(manifest_check(device));
  REQUIRE(manifest_version_is_at_least(device->min_security_version), kErrorRollback);
  REQUIRE(stage_is_second() ? owner_may_run_from(device, slot) : may_run_from(device, slot),
          kErrorBadBaseAddress);
  TRY(keys_select(device, plan));

  bind_to_device(&device->identity, &plan->usage);
  plan->accepted = manifest_address(slot);
  return kErrorOk;
}
