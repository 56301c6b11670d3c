#include "rom/boot/recheck.h"

#include "rom/boot/keys.h"
#include "rom/boot/settings.h"
#include "rom/drivers/image.h"
#include "rom/drivers/otp.h"

#define FIELD_IS_WITHIN(name, least, most) \
  image_field_is_within(offsetof(manifest_t, name), least, most)
#define FIELD_IS(name, value) FIELD_IS_WITHIN(name, value, value)
#define MAJOR_IS(major) \
  FIELD_IS_WITHIN(manifest_version, (uint32_t)(major) << 16, (uint32_t)(major) << 16 | 0xffff)
#define BASE_IS(address) FIELD_IS(public_key[kManifestBaseAddressWord], address)

static uint32_t setting(uint32_t offset) { return bus_read(policy_address(offset)); }

// What the device has given up, the owner has too.
static uint32_t disabled(uint32_t offset) {
  return setting(offset) | (stage_is_second() ? otp_word(offset) : 0);
}

static bool may_run_here(slot_t slot, bool is_ecdsa) {
  const bool translated = FIELD_IS(address_translation, kHardenedTrue);
  const uint32_t runs_at =
      translated ? stage_window_base() + manifest_offset() : manifest_address(slot);
  if (is_ecdsa && BASE_IS(runs_at)) {
    return true;
  }
  const bool may_be_unbound = translated || setting(kOtpRequireBinding) == 0;
  if (stage_is_second()) {
    return may_be_unbound && manifest_offset() == kDefaultOwnerOffset &&
           (!is_ecdsa || BASE_IS(kManifestFiller));
  }
  const slot_t other = slot == kSlotA ? kSlotB : kSlotA;
  return may_be_unbound && (translated || !is_ecdsa || !BASE_IS(manifest_address(other)));
}

bool recheck_manifest(slot_t slot) {
  const bool is_ecdsa = MAJOR_IS(kManifestMajorEcdsa);
  return FIELD_IS(identifier, stage_is_second() ? kIdentifierOwner : kIdentifierRomExt) &&
         FIELD_IS_WITHIN(security_version, setting(kOtpMinSecurityVersion), UINT32_MAX) &&
         (is_ecdsa || (MAJOR_IS(kManifestMajorRsa) && disabled(kOtpRsaDisable) == 0)) &&
         may_run_here(slot, is_ecdsa);
}

// `slots` and `states` are offsets in OTP. Each slot has its type word before its key.
static bool key_may_be_used(uint32_t address, uint32_t slots, uint32_t slot_bytes, uint32_t states,
                            uint32_t life_cycle) {
  for (uint32_t i = 0; i < kOtpKeySlots; ++i) {
    const uint32_t slot = slots + (i * slot_bytes);
    if (address == policy_address(slot + 4)) {
      return setting(states + (4 * i)) == kKeyStateProvisioned &&
             key_type_suits(setting(slot), life_cycle);
    }
  }
  return false;
}

#define KEY_MAY_BE_USED(job, kind, life_cycle)                                                   \
  key_may_be_used((job).key.address, kOtpKeyBlock + offsetof(otp_key_block_t, kind),             \
                  sizeof(otp_##kind##_slot_t), kOtpKeyStates + offsetof(otp_key_states_t, kind), \
                  life_cycle)

static bool set_may_be_used(const spx_job_t *job) {
  const spx_params_t *set = job->params;
  const uint32_t row = set - kSpxParamsTable;
  return row < kSpxSets && (disabled(kOtpSpxDisable) >> row & 1) == 0 &&
         bus_read(job->key.address + (4 * kOtpSpxKeyWords)) ==
             (job->prehashed ? set->config_prehash : set->config_pure);
}

// The signer wrote a value wherever it selected one, so the filler can match only where it did not.
static bool is_own(uint32_t hashed, uint32_t actual) {
  return hashed == kManifestFiller || hashed == actual;
}

static bool identity_is_own(const usage_constraints_t *usage, uint32_t life_cycle) {
  for (uint32_t i = 0; i < kDeviceIdWords; ++i) {
    if (!is_own(usage->device_id[i], otp_word(kOtpDeviceId + (4 * i)))) {
      return false;
    }
  }
  return is_own(usage->manuf_state_creator, otp_word(kOtpManufStateCreator)) &&
         is_own(usage->manuf_state_owner, otp_word(kOtpManufStateOwner)) &&
         is_own(usage->life_cycle_state, life_cycle);
}

bool recheck_plan(const plan_t *plan) {
  const uint32_t life_cycle = otp_life_cycle();
  // Whether SLH-DSA may be left out is the gate's to say.
  const bool runs_spx = plan->spx_required && plan->spx.params != NULL;
  return life_cycle != 0 && identity_is_own(&plan->usage, life_cycle) &&
         KEY_MAY_BE_USED(plan->classical, classical, life_cycle) &&
         (!runs_spx ||
          (KEY_MAY_BE_USED(plan->spx, spx, life_cycle) && set_may_be_used(&plan->spx)));
}
