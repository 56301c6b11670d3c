#include "rom/sigverify/rsa.h"

#include "rom/base/words.h"
#include "rom/sigverify/engine_checks.h"

// SHA-256's DigestInfo and the zero byte before it, as a little-endian integer.
static const uint32_t kDigestInfo[] = {0x05000420, 0x03040201, 0x86480165, 0x0d060960, 0x00303130};

// One word of EMSA-PKCS1-v1_5 (section 9.2), which from the top is 00 01 ff .. ff 00 DigestInfo H.
static uint32_t encoded_word(const uint32_t *digest, uint32_t index) {
  if (index < kSha256Words) {
    return swap_bytes(digest[kSha256Words - 1 - index]);
  }
  if (index < kSha256Words + COUNT_OF(kDigestInfo)) {
    return kDigestInfo[index - kSha256Words];
  }
  return index == kRsaWords - 1 ? 0x0001ffff : 0xffffffff;
}

void rsa_start(const classical_job_t *job) {
  bignum_load(kBignumKey, job->key, kRsaWords);
  bignum_load(kBignumSignature, job->signature, kRsaWords);
  bignum_start(kBignumRsa3072);
}

static NAMED_CHECK void compare_rsa_encoding(comparison_t *comparison, const uint32_t *digest) {
  for (uint32_t i = 0; i < kRsaWords; ++i) {
    comparison_add(comparison, bignum_word(kBignumResult, i), encoded_word(digest, i));
  }
}

// SEC_CM: BIGNUM.OPERAND.READBACK
// The signature needs none: whatever gives this result under this key is a signature.
static NAMED_CHECK void compare_rsa_modulus(comparison_t *comparison, const classical_job_t *job) {
  add_bignum_value(comparison, kBignumKey, job->key, kRsaWords);
}

void rsa_compare(comparison_t *comparison, const classical_job_t *job, const uint32_t *digest) {
  compare_rsa_encoding(comparison, digest);
  compare_rsa_modulus(comparison, job);
}

bool rsa_signature_is_too_large(const classical_job_t *job) {
  for (uint32_t i = kRsaWords; i-- > 0;) {
    if (job->signature[i] != job->key[i]) {
      return job->signature[i] > job->key[i];
    }
  }
  return true;
}
