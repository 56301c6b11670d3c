// From a message to the places where it is signed: the start of algorithms 20, 24 and 25.
#include "rom/base/layout.h"
#include "rom/base/words.h"
#include "rom/drivers/bus.h"
#include "rom/sigverify/slh_internal.h"

// A domain byte and the context's length; for a pre-hash, its object identifier too, whose last
// byte has the last word to itself.
static const uint32_t kPrehashPrefix[kSlhPrefixWords - 1] = {0x09060001, 0x01488660, 0x02040365};
enum { kPurePrefixBytes = 2, kPrehashPrefixBytes = 13 };
enum { kOidSha256 = 0x01, kOidSha512 = 0x03, kOidShake256 = 0x0c };

void slh_job_configure(slh_job_t *job, uint32_t config) {
  job->params = slh_params_find(config);
  job->prehashed = job->params != NULL && config == job->params->config_prehash;
  job->prefix = (span_t){sram_address(job->empty_context_prefix), kPurePrefixBytes};
  words_clear(job->empty_context_prefix, kSlhPrefixWords);
  if (job->prehashed) {
    const uint32_t long_oid = job->params->core == kCoreKeccak ? kOidShake256 : kOidSha512;
    words_copy(job->empty_context_prefix, kPrehashPrefix, COUNT_OF(kPrehashPrefix));
    job->empty_context_prefix[kSlhPrefixWords - 1] = slh_signs_sha256(job) ? kOidSha256 : long_oid;
    job->prefix.bytes = kPrehashPrefixBytes;
  }
}

// Opens a hash with R, then the first `key_nodes` of PK.seed and PK.root.
static void begin_with_key(hash_audit_t *audit, uint32_t flags, const slh_job_t *job,
                           uint32_t key_nodes) {
  const uint32_t node_bytes = 4 * job->params->node_words;
  hash_begin(audit, flags);
  hash_absorb(audit, (span_t){job->signature_address, node_bytes}, kHashPassNone);
  hash_absorb(audit, (span_t){sram_address(job->public_key), key_nodes * node_bytes},
              kHashPassNone);
}

// Hashes R, the key and M'. For a SHAKE set that is all of H_msg (section 11.1).
static void hash_keyed_message(hash_audit_t *audit, const slh_job_t *job,
                               const message_t *message) {
  if (job->prehashed && !slh_signs_sha256(job)) {
    hash_begin(audit, kHashPlain);
    message_absorb(audit, message, kHashPassNone);
    hash_finish(audit);
  }
  begin_with_key(audit, kHashPlain, job, 2);
  hash_absorb(audit, job->prefix, kHashPassNone);
  if (!job->prehashed) {
    message_absorb(audit, message, kHashPassNone);
  } else if (slh_signs_sha256(job)) {
    hash_absorb_digest(audit);
  } else {
    hash_absorb_long_digest(audit);
  }
  hash_finish(audit);
}

// Section 11.2.1. MGF1's seed is exactly one block. As a midstate it outlives the digest that it
// contains.
static void mgf1_sha256(hash_audit_t *audit, const slh_job_t *job, uint32_t *digest) {
  begin_with_key(audit, kHashMidstate, job, 1);
  hash_absorb_digest(audit);
  hash_finish(audit);
  for (uint32_t counter = 0; counter * kSha256Words < slh_digest_words(job->params); ++counter) {
    hash_begin(audit, kHashSeeded);
    hash_absorb_word(audit, counter);
    hash_finish(audit);
    slh_read_result(digest + (counter * kSha256Words), kSha256Words);
  }
}

// Section 11.2.2. One block of MGF1 is longer than any digest.
static void mgf1_sha512(hash_audit_t *audit, const slh_job_t *job, uint32_t *digest) {
  begin_with_key(audit, kHashPlain, job, 1);
  hash_absorb_long_digest(audit);
  hash_absorb_word(audit, 0);
  hash_finish(audit);
  slh_read_result(digest, slh_digest_words(job->params));
}

// H_msg.
static void message_digest(hash_audit_t *audit, const slh_job_t *job, const message_t *message,
                           uint32_t *digest) {
  const slh_params_t *params = job->params;
  hash_configure_core(audit, once(params->core), once(params->node_words), once(params->lg_w));
  hash_keyed_message(audit, job, message);
  if (params->core == kCoreSha256) {
    mgf1_sha256(audit, job, digest);
  } else if (params->core == kCoreSha512) {
    mgf1_sha512(audit, job, digest);
  } else {
    slh_read_result(digest, slh_digest_words(params));
  }
}

static uint32_t whole_bytes_in_bits(uint32_t bits) { return (bits + 7) & ~7U; }

// The digest is FORS digits, a tree index and a leaf index, each in whole bytes. An index is the
// low bits of its bytes.
static void split_digest(const slh_params_t *params, slh_derivation_t *derivation) {
  const uint32_t height = params->tree_height;
  const uint32_t tree_bits = (params->layers - 1) * height;
  bit_reader_t reader = {derivation->digest,
                         whole_bytes_in_bits(params->fors_trees * params->fors_height)};

  reader.position += whole_bytes_in_bits(tree_bits) - tree_bits;
  derivation->tree = 0;
  for (uint32_t layer = 1; layer < params->layers; ++layer) {
    derivation->tree = derivation->tree << height | bits_take(&reader, height);
  }
  reader.position += whole_bytes_in_bits(height) - height;
  derivation->leaf = bits_take(&reader, height);
}

void slh_digest_message(hash_audit_t *audit, const slh_job_t *job, const message_t *message,
                        slh_derivation_t *derivation) {
  derivation->job = job;
  message_digest(audit, job, message, derivation->digest);
  split_digest(job->params, derivation);
}
