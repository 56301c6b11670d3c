#include "rom/boot/plan.h"

#include "rom/boot/keys.h"
#include "rom/boot/manifest_check.h"

// Apart from the bit that a failed requirement sets.
enum { kUnfinished = 0x5a5a5a5a };

// The stored words are never used: a constraint holds only if the signer wrote what the device has.
static void bind_to_device(const usage_constraints_t *identity, uint32_t selector_bits,
                           usage_constraints_t *usage) {
  const uint32_t *actual = (const uint32_t *)identity;
  uint32_t *bound = (uint32_t *)usage;
  usage->selector_bits = selector_bits;
  for (uint32_t i = 1; i < WORDS_IN(*usage); ++i, selector_bits >>= 1) {
    bound[i] = selector_bits & 1 ? actual[i] : kManifestFiller;
  }
}

// SEC_CM: MANIFEST.COPY
// The manifest that is hashed is the copy that was checked.
static void describe_message(const manifest_t *manifest, slot_t slot, plan_t *plan) {
  message_t *message = &plan->job.message;
  message->head[0] = (span_t){sram_address(&plan->usage), sizeof(plan->usage)};
  message->head[1] = (span_t){sram_address(manifest->public_key),
                              kManifestSizeBytes - offsetof(manifest_t, public_key)};
  message->body = (span_t){flash_address(slot, kManifestSizeBytes),
                           manifest->signed_region_end - kManifestSizeBytes};
}

static bool may_run_from(const device_t *device, const manifest_t *manifest, slot_t slot) {
  const uint32_t base = manifest->public_key[kManifestBaseAddressWord];
  if (manifest->address_translation == kHardenedTrue) {
    return true;
  }
  if (manifest_major(manifest) == kManifestMajorEcdsa &&
      (base == flash_address(kSlotA, 0) || base == flash_address(kSlotB, 0))) {
    return base == flash_address(slot, 0);
  }
  return !device->binding_required;
}

void plan_forget(plan_t *plan) { plan->job.doubt = kUnfinished; }

rom_error_t plan_make(const device_t *device, const manifest_t *manifest, slot_t slot,
                      plan_t *plan) {
  TRY(manifest_check(device, manifest, plan));
  REQUIRE(plan, manifest->security_version >= device->min_security_version, kErrorRollback);
  REQUIRE(plan, may_run_from(device, manifest, slot), kErrorBadBaseAddress);
  TRY(keys_select(device, manifest, slot, plan));

  bind_to_device(&device->identity, manifest->usage_constraints.selector_bits, &plan->usage);
  describe_message(manifest, slot, plan);
  plan->entry = (entry_t){slot, manifest->address_translation, manifest->code_start,
                          manifest->code_end, manifest->entry_point};
  plan->job.doubt ^= kUnfinished;
  return kErrorOk;
}
