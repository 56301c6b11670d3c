#include "rom/boot/recheck.h"

#include "rom/boot/keys.h"
#include "rom/boot/settings.h"
#include "rom/drivers/image.h"
#include "rom/drivers/otp.h"

#define AT(name) ((uint32_t)offsetof(manifest_t, name))

static bool is_within(uint32_t place, uint32_t least, uint32_t most) {
  return image_bits_are_within(place, UINT32_MAX, least, most);
}

static bool is(uint32_t place, uint32_t value) { return is_within(place, value, value); }

static bool bits_are(uint32_t place, uint32_t mask, uint32_t bits) {
  return image_bits_are_within(place, mask, bits, bits);
}

static bool is_aligned(uint32_t place) { return bits_are(place, 3, 0); }

static bool major_is(uint32_t major) {
  return bits_are(AT(manifest_version), 0xffff0000, major << 16);
}

static bool base_is(uint32_t address) {
  return is(AT(public_key[kManifestBaseAddressWord]), address);
}

static uint32_t setting(uint32_t offset) { return bus_read(policy_address(offset)); }

// What the device has given up, the owner has too.
static uint32_t disabled(uint32_t offset) {
  return setting(offset) | (stage_is_second() ? otp_word(offset) : 0);
}

static bool may_run_here(slot_t slot, bool is_ecdsa) {
  const bool translated = is(AT(address_translation), kHardenedTrue);
  const uint32_t runs_at =
      translated ? stage_window_base() + manifest_offset() : manifest_address(slot);
  if (is_ecdsa && base_is(runs_at)) {
    return true;
  }
  const bool may_be_unbound = translated || setting(kOtpRequireBinding) == 0;
  if (stage_is_second()) {
    return may_be_unbound && manifest_offset() == kDefaultOwnerOffset &&
           (!is_ecdsa || base_is(kManifestFiller));
  }
  const slot_t other = slot == kSlotA ? kSlotB : kSlotA;
  return may_be_unbound && (translated || !is_ecdsa || !base_is(manifest_address(other)));
}

static bool layout_is_sound(void) {
  bool holds = image_words_are_apart(AT(signed_region_end), 0, AT(length)) &&
               is_within(AT(length), kManifestSizeBytes, kSlotSizeBytes - manifest_offset()) &&
               is_within(AT(code_start), kManifestSizeBytes, UINT32_MAX) &&
               image_words_are_apart(AT(code_start), 0, AT(entry_point)) &&
               image_words_are_apart(AT(entry_point), 1, AT(code_end)) &&
               image_words_are_apart(AT(code_end), 0, AT(signed_region_end)) &&
               is_aligned(AT(code_start)) && is_aligned(AT(entry_point)) &&
               is_aligned(AT(code_end));
  for (uint32_t i = 0; holds && i < kManifestExtensionSlots; ++i) {
    holds = is_aligned(AT(extensions[0].offset) + (i * sizeof(extension_entry_t)));
  }
  return holds;
}

bool recheck_manifest(slot_t slot) {
  const bool is_ecdsa = major_is(kManifestMajorEcdsa);
  return layout_is_sound() &&
         is(AT(identifier), stage_is_second() ? kIdentifierOwner : kIdentifierRomExt) &&
         is_within(AT(security_version), setting(kOtpMinSecurityVersion), UINT32_MAX) &&
         (is_ecdsa || (major_is(kManifestMajorRsa) && disabled(kOtpRsaDisable) == 0)) &&
         may_run_here(slot, is_ecdsa);
}

// `slots` and `states` are offsets in OTP. Each slot has its type word before its key.
static bool key_may_be_used(uint32_t address, uint32_t slots, uint32_t slot_bytes, uint32_t states,
                            uint32_t life_cycle) {
  for (uint32_t i = 0; i < kOtpKeySlots; ++i) {
    const uint32_t slot = slots + (i * slot_bytes);
    if (address == policy_address(slot + 4)) {
      const uint32_t type = setting(slot);
      return setting(states + (4 * i)) == kKeyStateProvisioned && key_type_is_known(type) &&
             key_type_suits(type, life_cycle);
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

// `entry` and `limit` are the offsets of fields.
static bool extension_is_sound(uint32_t entry, image_part_t part, uint32_t identifier,
                               uint32_t payload_bytes, uint32_t limit) {
  const uint32_t bytes = sizeof(extension_header_t) + payload_bytes;
  const uint32_t offset = entry + offsetof(extension_entry_t, offset);
  return is_within(offset, kManifestSizeBytes, kSlotSizeBytes - bytes - 1) &&
         image_words_are_apart(offset, bytes, limit) && is(entry, identifier) &&
         is(part, identifier);
}

static bool spx_may_be_used(const spx_job_t *job, uint32_t life_cycle) {
  return KEY_MAY_BE_USED(*job, spx, life_cycle) && set_may_be_used(job) &&
         extension_is_sound(AT(extensions[kSpxKeySlot]), kImageSpxKey, kSpxKeyIdentifier,
                            8 * job->params->node_words, AT(signed_region_end)) &&
         extension_is_sound(AT(extensions[kSpxSignatureSlot]), kImageSpxSignature,
                            kSpxSignatureIdentifier, job->params->signature_bytes, AT(length));
}

// Each hashed word must be the device's if the manifest selects it, and the filler if not.
static bool identity_is_own(const usage_constraints_t *usage, uint32_t life_cycle) {
  const uint32_t *hashed = (const uint32_t *)usage + 1;
  const uint32_t last[] = {otp_word(kOtpManufStateCreator), otp_word(kOtpManufStateOwner),
                           life_cycle};
  uint32_t selected = 0;
  uint32_t unselected = 0;
  for (uint32_t i = 0; i < kDeviceIdWords + COUNT_OF(last); ++i) {
    const uint32_t actual =
        i < kDeviceIdWords ? otp_word(kOtpDeviceId + (4 * i)) : last[i - kDeviceIdWords];
    selected |= (uint32_t)(hashed[i] != kManifestFiller) << i;
    unselected |= (uint32_t)(hashed[i] != actual) << i;
  }
  return (selected & unselected) == 0 &&
         bits_are(AT(usage_constraints.selector_bits), selected | unselected, selected);
}

bool recheck_plan(const plan_t *plan) {
  const uint32_t life_cycle = otp_life_cycle();
  // Whether SLH-DSA may be left out is the gate's to say.
  const bool runs_spx = plan->spx_required && plan->spx.params != NULL;
  return life_cycle != 0 && identity_is_own(&plan->usage, life_cycle) &&
         KEY_MAY_BE_USED(plan->classical, classical, life_cycle) &&
         (!runs_spx || spx_may_be_used(&plan->spx, life_cycle));
}
