#include "rom/boot/keys.h"

#include "rom/base/words.h"
#include "rom/boot/manifest_fields.h"
#include "rom/boot/settings.h"

// How an OTP slot holds a key.
typedef enum key_form {
  kFormEcdsa,
  kFormRsa,       // as an otp_rsa_key_t
  kFormShortSpx,  // whole
  kFormLongSpx,   // as its SHA-256
} key_form_t;

// The core never reads a carried key, so it knows one by its digest.
typedef struct carried_key {
  key_form_t form;
  uint32_t digest[kSha256Words];
} carried_key_t;

// Each kind of slot starts with its type word and its key.
typedef struct key_table {
  const uint32_t *slots;
  uint32_t slot_words;
  const uint32_t *states;
} key_table_t;

static bool has_id(const carried_key_t *carried, uint32_t id) {
  if (carried->form == kFormLongSpx) {
    return carried->digest[0] == id;
  }
  if (carried->form == kFormShortSpx) {
    return image_word_is(kImageSpxKey, sizeof(extension_header_t), id);
  }
  return image_word_is(kImageManifest, offsetof(manifest_t, public_key), id);
}

static bool is_rsa_slot(const uint32_t *stored) {
  return !words_differ(stored + (offsetof(otp_rsa_key_t, tag) / 4), kOtpRsaTag, kOtpRsaTagWords);
}

// The whole key must match, not only its id.
static bool is_stored(const carried_key_t *carried, const uint32_t *stored) {
  if (carried->form == kFormLongSpx) {
    return !words_differ(stored, carried->digest, kSha256Words);
  }
  if (carried->form == kFormRsa) {
    const uint32_t *modulus_hash = stored + (offsetof(otp_rsa_key_t, modulus_hash) / 4);
    return is_rsa_slot(stored) && !words_differ(modulus_hash, carried->digest, kSha256Words);
  }
  uint32_t digest[kSha256Words];
  hash_sha256(stored, 4 * (carried->form == kFormEcdsa ? 2 * kP256Words : kOtpSpxKeyWords), digest);
  return !words_differ(digest, carried->digest, kSha256Words);
}

// Sets `*key` to the OTP copy of the carried key, if one may be used, and otherwise to null.
static rom_error_t find_key(const key_table_t *table, const carried_key_t *carried,
                            uint32_t life_cycle, const uint32_t **key) {
  *key = NULL;
  const uint32_t *slot = table->slots;
  for (uint32_t i = 0; i < kOtpKeySlots; ++i, slot += table->slot_words) {
    const uint32_t type = slot[0];
    const uint32_t *stored = &slot[1];
    if (table->states[i] == kKeyStateProvisioned && has_id(carried, stored[0])) {
      REQUIRE(key_type_is_known(type), kErrorIllegalInstruction);
      if (key_type_suits(type, life_cycle) && is_stored(carried, stored)) {
        *key = stored;
      }
    }
  }
  return kErrorOk;
}

static void trust(const device_t *device, const uint32_t *stored, const carried_key_t *carried,
                  trusted_key_t *key) {
  key->address =
      policy_address(kOtpKeyBlock) + (sram_address(stored) - sram_address(&device->keys));
  words_copy(key->digest, carried->digest, kSha256Words);
}

static rom_error_t select_classical(const device_t *device, classical_job_t *job) {
  const key_table_t table = {(const uint32_t *)device->keys.classical,
                             WORDS_IN(otp_classical_slot_t), device->key_states.classical};
  const uint32_t *stored = NULL;
  carried_key_t carried;
  carried.form = manifest_major_is(kManifestMajorRsa) ? kFormRsa : kFormEcdsa;
  image_hash_integer(kImageHashKey, carried.digest);

  TRY(find_key(&table, &carried, device->identity.life_cycle_state, &stored));
  if (carried.form == kFormRsa) {
    REQUIRE(stored != NULL, kErrorNoRsaKey);
    job->algorithm = kBignumRsa3072;
  } else {
    REQUIRE(stored != NULL && !is_rsa_slot(stored), kErrorNoEcdsaKey);
    job->algorithm = kBignumEcdsaP256;
  }
  trust(device, stored, &carried, &job->key);
  return kErrorOk;
}

// In an OTP slot, the config word follows the key.
static uint32_t config_of(const uint32_t *stored) { return stored[kOtpSpxKeyWords]; }

static uint32_t key_words_of(const uint32_t *stored) {
  const spx_params_t *params = spx_params_find(config_of(stored));
  return params != NULL ? 2 * params->node_words : kOtpSpxKeyWords;
}

// An image does not say how long its key is, so each length is tried, and counts only if the slot's
// own config word agrees.
static rom_error_t find_spx_key(const device_t *device, trusted_key_t *key,
                                const uint32_t **stored) {
  const key_table_t table = {(const uint32_t *)device->keys.spx, WORDS_IN(otp_spx_slot_t),
                             device->key_states.spx};
  carried_key_t carried;
  for (uint32_t words = kOtpSpxKeyWords; words <= 2 * kSpxMaxNodeWords; words += 4) {
    carried.form = words > kOtpSpxKeyWords ? kFormLongSpx : kFormShortSpx;
    hash_sha256_span((span_t){kKeyStoreBase, 4 * words}, carried.digest);
    TRY(find_key(&table, &carried, device->identity.life_cycle_state, stored));
    if (*stored != NULL && key_words_of(*stored) == words) {
      trust(device, *stored, &carried, key);
      return kErrorOk;
    }
  }
  return kErrorNoSpxKey;
}

static bool device_verifies(const device_t *device, const spx_params_t *params) {
  const uint32_t disabled = device->spx_sets_disabled >> (params - spx_params_table());
  return (~disabled & device->hash_cores >> params->core & 1) != 0;
}

static rom_error_t select_spx(const device_t *device, spx_job_t *job) {
  const uint32_t *stored = NULL;
  REQUIRE(manifest_has_spx_key(4 * kOtpSpxKeyWords), kErrorBadExtension);
  TRY(find_spx_key(device, &job->key, &stored));
  REQUIRE(manifest_has_spx_key(4 * key_words_of(stored)), kErrorBadExtension);

  // A set that this chip does not verify is reported with the signatures.
  spx_job_configure(job, config_of(stored));
  if (job->params != NULL && !device_verifies(device, job->params)) {
    job->params = NULL;
  }
  REQUIRE(manifest_has_spx_signature(job->params != NULL ? job->params->signature_bytes : 0),
          kErrorBadExtension);
  job->key_address = kKeyStoreBase;
  job->signature_address = kSignatureViewBase;
  return kErrorOk;
}

rom_error_t keys_select(const device_t *device, plan_t *plan) {
  REQUIRE(!device->key_block_differs, kErrorBadKeyBlock);
  TRY(select_classical(device, &plan->classical));
  plan->spx_required = device->spx_required;
  return device->spx_required ? select_spx(device, &plan->spx) : kErrorOk;
}
