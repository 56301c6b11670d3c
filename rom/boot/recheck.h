// A third look at the policy, in code that the two evaluations do not
// share.
//
// SEC_CM: POLICY.RECHECK
// The evaluations run the same instructions, so one lasting fault spoils both, as does the same
// glitch twice. These read OTP and the manifest for themselves, and never say why an image fails.
// They leave out only the key block's hash, which guards against no attacker.
#ifndef CAIRN_ROM_BOOT_RECHECK_H_
#define CAIRN_ROM_BOOT_RECHECK_H_

#include "rom/drivers/flash.h"
#include "rom/sigverify/sigverify.h"

// The selected image's layout, identifier, version and algorithm, and the slot that it may run
// from.
MUST_USE bool recheck_manifest(slot_t slot);

// The keys that the verdicts will be given under, their extensions, and the identity that will be
// hashed.
MUST_USE bool recheck_plan(const plan_t *plan);

#endif  // CAIRN_ROM_BOOT_RECHECK_H_
