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

void keys_copy_carried(slot_t slot, slot_copy_t *copy) {
  const uint32_t start = copy->manifest.extensions[kSpxKeySlot].offset + sizeof(extension_header_t);
  for (uint32_t i = 0; i < COUNT_OF(copy->spx_key); ++i) {
    copy->spx_key[i] = flash_word(slot, (start + (4 * i)) & (kSlotSizeBytes - 4));
  }
}

// In an OTP slot, the config word follows the key.
static uint32_t config_of(const uint32_t *stored) { return stored[kOtpSpxKeyWords]; }

static uint32_t key_words_of(const uint32_t *stored) {
  const slh_params_t *params = slh_params_find(config_of(stored));
  return params != NULL ? 2 * params->node_words : kOtpSpxKeyWords;
}

// SEC_CM: KEY.CARRIED.HASH
// An image does not say how long its key is, so each length is tried, and counts only if the slot's
// own config word agrees. A slot holds the shortest whole, and the SHA-256 of the others.
static rom_error_t find_spx_key(const device_t *device, const uint32_t *carried, plan_t *plan,
                                const uint32_t **stored) {
  const key_table_t table = {(const uint32_t *)device->keys.spx, WORDS_IN(otp_spx_slot_t),
                             kOtpSpxKeyWords, device->key_states.spx};
  uint32_t hash[kSha256Words];
  for (uint32_t words = kOtpSpxKeyWords; words <= 2 * kSlhMaxNodeWords; words += 4) {
    const bool is_long = words > kOtpSpxKeyWords;
    if (is_long) {
      hash_sha256(carried, 4 * words, hash);
    }
    TRY(find_key(&table, is_long ? hash : carried, device->identity.life_cycle_state, plan,
                 stored));
    if (*stored != NULL && key_words_of(*stored) == words) {
      return kErrorOk;
    }
  }
  *stored = NULL;
  return kErrorOk;
}

static bool carries_key(const manifest_t *manifest, slot_t slot, uint32_t words) {
  return manifest_has_extension(&manifest->extensions[kSpxKeySlot], slot, kSpxKeyIdentifier,
                                4 * words, manifest->signed_region_end);
}

static bool device_verifies(const device_t *device, const slh_params_t *params) {
  const uint32_t disabled = device->spx_sets_disabled >> (params - slh_params_table());
  return (~disabled & device->hash_cores >> params->core & 1) != 0;
}

static rom_error_t select_spx(const device_t *device, const manifest_t *manifest, slot_t slot,
                              plan_t *plan) {
  const extension_entry_t *signature_entry = &manifest->extensions[kSpxSignatureSlot];
  const uint32_t *carried = ((const slot_copy_t *)manifest)->spx_key;
  const uint32_t *stored = NULL;
  slh_job_t *job = &plan->job.spx;

  REQUIRE(plan, carries_key(manifest, slot, kOtpSpxKeyWords), kErrorBadExtension);
  TRY(find_spx_key(device, carried, plan, &stored));
  REQUIRE(plan, stored != NULL, kErrorNoSpxKey);
  const uint32_t key_words = key_words_of(stored);
  REQUIRE(plan, carries_key(manifest, slot, key_words), kErrorBadExtension);
  // A short key in the image only names the one in OTP, which is what the verifier is given.
  job->public_key = key_words > kOtpSpxKeyWords ? carried : stored;

  // A set that this chip does not verify is reported with the signatures.
  slh_job_configure(job, config_of(stored));
  if (job->params != NULL && !device_verifies(device, job->params)) {
    job->params = NULL;
  }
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
