// A plan is one evaluation of the boot policy for one slot. The ROM makes two, one from each
// reading of the device, and each of the two hashes of the image follows its own.
#ifndef CAIRN_ROM_BOOT_PLAN_H_
#define CAIRN_ROM_BOOT_PLAN_H_

#include "rom/base/hardened.h"
#include "rom/base/manifest.h"
#include "rom/boot/device.h"
#include "rom/boot/entry.h"
#include "rom/sigverify/sigverify.h"

// SEC_CM: MANIFEST.COPY
// What the ROM takes from a slot, once. Both plans check it, and the verifiers use it.
typedef struct slot_copy {
  manifest_t manifest;
  uint32_t spx_key[2 * kSlhMaxNodeWords];  // and whatever follows a shorter key
} slot_copy_t;

// It must be in SRAM.
typedef struct plan {
  image_job_t job;
  usage_constraints_t usage;  // this device's values, where the manifest selects them
  entry_t entry;
} plan_t;

// SEC_CM: POLICY.REDUNDANT
// The branch gives the fault code. The doubt, which the comparison takes in, is what stops the boot
// if the branch is skipped.
#define REQUIRE(plan, condition, error)             \
  do {                                              \
    const uint32_t failed_ = launder(!(condition)); \
    (plan)->job.doubt |= failed_;                   \
    if (launder(failed_)) {                         \
      return (error);                               \
    }                                               \
  } while (0)

// Leaves a plan in doubt until plan_make has run to its end.
void plan_forget(plan_t *plan);

// Makes every check that comes before the signatures, in OpenTitan's order. The manifest is that of
// a slot_copy_t.
MUST_USE rom_error_t plan_make(const device_t *device, const manifest_t *manifest, slot_t slot,
                               plan_t *plan);

#endif  // CAIRN_ROM_BOOT_PLAN_H_
