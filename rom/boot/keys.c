#include "rom/boot/keys.h"

#include "rom/base/words.h"
#include "rom/boot/manifest_check.h"

static bool type_is_known(uint32_t type) {
  return type == kKeyTypeTest || type == kKeyTypeDev || type == kKeyTypeProd;
}

static bool type_suits(uint32_t type, uint32_t life_cycle) {
  const bool unlocked = life_cycle == kLifeCycleTest || life_cycle == kLifeCycleRma;
  return type == kKeyTypeProd || unlocked || (type == kKeyTypeDev && life_cycle == kLifeCycleDev);
}

// Each kind of slot starts with its type word and its key.
typedef struct key_table {
  const uint32_t *slots;
  uint32_t slot_words;
  uint32_t key_words;
  const uint32_t *states;
} key_table_t;

// Sets `*key` to the OTP copy of `wanted`, if one may be used. The whole key must match, not only
// its id.
static rom_error_t find_key(const key_table_t *table, const uint32_t *wanted, uint32_t life_cycle,
                            plan_t *plan, const uint32_t **key) {
  *key = NULL;
  const uint32_t *slot = table->slots;
  for (uint32_t i = 0; i < kOtpKeySlots; ++i, slot += table->slot_words) {
    const uint32_t type = slot[0];
    const uint32_t *candidate = &slot[1];
    if (table->states[i] == kKeyStateProvisioned && candidate[0] == wanted[0]) {
      REQUIRE(plan, type_is_known(type), kErrorIllegalInstruction);
      if (type_suits(type, life_cycle) && !words_differ(candidate, wanted, table->key_words)) {
        *key = candidate;
      }
    }
  }
  return kErrorOk;
}

// What the slot of this modulus would hold.
static void name_rsa_key(const uint32_t *modulus, otp_rsa_key_t *name) {
  name->id = modulus[0];
  words_copy(name->tag, kOtpRsaTag, kOtpRsaTagWords);
  hash_sha256(modulus, 4 * kRsaWords, name->modulus_hash);
}

static bool is_rsa_slot(const uint32_t *key) {
  return !words_differ(((const otp_rsa_key_t *)key)->tag, kOtpRsaTag, kOtpRsaTagWords);
}

static rom_error_t select_classical(const device_t *device, const manifest_t *manifest,
                                    plan_t *plan) {
  const key_table_t table = {(const uint32_t *)device->keys.classical,
                             WORDS_IN(otp_classical_slot_t), 2 * kP256Words,
                             device->key_states.classical};
  const uint32_t life_cycle = device->identity.life_cycle_state;
  const uint32_t *key = NULL;

  if (manifest_major(manifest) == kManifestMajorRsa) {
    otp_rsa_key_t name;
    name_rsa_key(manifest->public_key, &name);
    TRY(find_key(&table, (const uint32_t *)&name, life_cycle, plan, &key));
    REQUIRE(plan, key != NULL, kErrorNoRsaKey);
    plan->job.classical =
        (classical_job_t){kBignumRsa3072, manifest->public_key, manifest->signature};
  } else {
    TRY(find_key(&table, manifest->public_key, life_cycle, plan, &key));
    REQUIRE(plan, key != NULL && !is_rsa_slot(key), kErrorNoEcdsaKey);
    plan->job.classical = (classical_job_t){kBignumEcdsaP256, key, manifest->signature};
  }
  return kErrorOk;
}

static rom_error_t select_spx(const device_t *device, const manifest_t *manifest, slot_t slot,
                              plan_t *plan) {
  const key_table_t table = {(const uint32_t *)device->keys.spx, WORDS_IN(otp_spx_slot_t),
                             kOtpSpxKeyWords, device->key_states.spx};
  const extension_entry_t *key_entry = &manifest->extensions[kSpxKeySlot];
  const extension_entry_t *signature_entry = &manifest->extensions[kSpxSignatureSlot];
  slh_job_t *job = &plan->job.spx;

  // The image's key only names the one in OTP, which is what the verifier is given.
  uint32_t carried[kOtpSpxKeyWords];
  REQUIRE(plan,
          manifest_has_extension(key_entry, slot, kSpxKeyIdentifier, sizeof(carried),
                                 manifest->signed_region_end),
          kErrorBadExtension);
  flash_read(slot, key_entry->offset + sizeof(extension_header_t), carried, kOtpSpxKeyWords);
  TRY(find_key(&table, carried, device->identity.life_cycle_state, plan, &job->public_key));
  REQUIRE(plan, job->public_key != NULL, kErrorNoSpxKey);

  // The config word follows the key. An unknown one is reported with the signatures.
  slh_job_configure(job, job->public_key[kOtpSpxKeyWords]);
  const uint32_t signature_bytes = job->params != NULL ? job->params->signature_bytes : 0;
  REQUIRE(plan,
          manifest_has_extension(signature_entry, slot, kSpxSignatureIdentifier, signature_bytes,
                                 manifest->length),
          kErrorBadExtension);
  job->signature_address =
      flash_address(slot, signature_entry->offset + sizeof(extension_header_t));
  return kErrorOk;
}

rom_error_t keys_select(const device_t *device, const manifest_t *manifest, slot_t slot,
                        plan_t *plan) {
  REQUIRE(plan, !device->key_block_differs, kErrorBadKeyBlock);
  TRY(select_classical(device, manifest, plan));
  plan->job.spx_required = device->spx_required;
  return device->spx_required ? select_spx(device, manifest, slot, plan) : kErrorOk;
}
