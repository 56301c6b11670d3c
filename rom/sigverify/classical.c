#include "rom/sigverify/classical.h"

#include "rom/base/words.h"
#include "rom/drivers/hash.h"
#include "rom/drivers/image.h"

// SHA-256's DigestInfo and the zero byte before it, as a little-endian integer.
static const uint32_t kDigestInfo[] = {0x05000420, 0x03040201, 0x86480165, 0x0d060960, 0x00303130};

// EMSA-PKCS1-v1_5 (section 9.2), which from the top is 00 01 ff .. ff 00 DigestInfo H.
static void rsa_encode(const uint32_t *digest, uint32_t *encoded) {
  for (uint32_t i = 0; i < kSha256Words; ++i) {
    encoded[i] = swap_bytes(digest[kSha256Words - 1 - i]);
  }
  words_copy(&encoded[kSha256Words], kDigestInfo, COUNT_OF(kDigestInfo));
  for (uint32_t i = kSha256Words + COUNT_OF(kDigestInfo); i < kRsaWords - 1; ++i) {
    encoded[i] = 0xffffffff;
  }
  encoded[kRsaWords - 1] = 0x0001ffff;
}

static NAMED_CHECK void compare_classical_result(comparison_t *comparison,
                                                 const classical_job_t *job, const uint32_t *digest,
                                                 uint32_t *scratch) {
  uint32_t recovered[kSha256Words];
  uint32_t expected[kSha256Words];
  if (job->algorithm == kBignumRsa3072) {
    rsa_encode(digest, scratch);
    hash_sha256(scratch, 4 * kRsaWords, expected);
  } else {
    image_hash_integer(kImageHashR, expected);
  }
  image_hash_integer(kImageHashResult, recovered);
  comparison_add_words(comparison, recovered, expected, kSha256Words);
}

// SEC_CM: BIGNUM.OPERAND.READBACK
// The signature needs none: whatever gives this result under this key is a signature.
static NAMED_CHECK void compare_classical_key(comparison_t *comparison,
                                              const classical_job_t *job) {
  uint32_t used[kSha256Words];
  image_hash_integer(kImageHashKey, used);
  comparison_add_words(comparison, used, job->key.digest, kSha256Words);
}

// SEC_CM: MESSAGE.HASH.REDUNDANT
static NAMED_CHECK void compare_image_digests(comparison_t *comparison, const uint32_t *digest) {
  for (uint32_t i = 0; i < kSha256Words; ++i) {
    comparison_add(comparison, bignum_word(kBignumDigest, i), digest[i]);
  }
}

void classical_compare(comparison_t *comparison, const classical_job_t *job, const uint32_t *digest,
                       uint32_t *scratch) {
  compare_classical_result(comparison, job, digest, scratch);
  compare_classical_key(comparison, job);
  compare_image_digests(comparison, digest);
}

// Only chooses the fault to report: the engine refuses such a signature by itself.
static READS_IMAGE bool rsa_signature_is_too_large(void) {
  uint32_t signature = 0;
  uint32_t modulus = 0;
  for (uint32_t offset = 4 * kRsaWords; offset != 0 && signature == modulus;) {
    offset -= 4;
    signature = image_word(kImageManifest, offsetof(manifest_t, signature) + offset);
    modulus = image_word(kImageManifest, offsetof(manifest_t, public_key) + offset);
  }
  return declassify(signature >= modulus);
}

rom_error_t classical_fault(const classical_job_t *job) {
  if (job->algorithm != kBignumRsa3072) {
    return kErrorBadEcdsaSignature;
  }
  return rsa_signature_is_too_large() ? kErrorLargeRsaSignature : kErrorBadRsaSignature;
}
