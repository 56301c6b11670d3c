// From a message to the places where it is signed: the start of algorithms 20, 24 and 25.
#include "rom/base/layout.h"
#include "rom/base/words.h"
#include "rom/drivers/bus.h"
#include "rom/sigverify/spx.h"
#include "rom/sigverify/spx_internal.h"

// A domain byte and the context's length; for a pre-hash, its object identifier too, whose last
// byte has the last word to itself.
static const uint32_t kPrehashPrefix[kSpxPrefixWords - 1] = {0x09060001, 0x01488660, 0x02040365};
enum { kPurePrefixBytes = 2, kPrehashPrefixBytes = 13 };
enum { kOidSha256 = 0x01, kOidSha512 = 0x03, kOidShake256 = 0x0c };

void spx_job_configure(spx_job_t *job, uint32_t config) {
  job->params = spx_params_find(config);
  job->prehashed = job->params != NULL && config == job->params->config_prehash;
  job->prefix = (span_t){sram_address(job->empty_context_prefix), kPurePrefixBytes};
  words_clear(job->empty_context_prefix, kSpxPrefixWords);
  if (job->prehashed) {
    const uint32_t long_oid = job->params->core == kCoreKeccak ? kOidShake256 : kOidSha512;
    words_copy(job->empty_context_prefix, kPrehashPrefix, COUNT_OF(kPrehashPrefix));
    job->empty_context_prefix[kSpxPrefixWords - 1] = spx_signs_sha256(job) ? kOidSha256 : long_oid;
    job->prefix.bytes = kPrehashPrefixBytes;
  }
}

// Opens a hash with R, then the first `key_nodes` of PK.seed and PK.root.
static void begin_with_key(hash_checksum_t *checksum, uint32_t flags, const spx_job_t *job,
                           uint32_t key_nodes) {
  const uint32_t node_bytes = 4 * job->params->node_words;
  hash_begin(checksum, flags);
  hash_absorb(checksum, (span_t){job->signature_address, node_bytes}, kHashPassNone);
  hash_absorb(checksum, (span_t){job->key_address, key_nodes * node_bytes}, kHashPassNone);
}

// Hashes R, the key and M'. For a SHAKE set that is all of H_msg (section 11.1).
static void hash_keyed_message(hash_checksum_t *checksum, const spx_job_t *job,
                               const message_t *message) {
  if (job->prehashed && !spx_signs_sha256(job)) {
    hash_begin(checksum, kHashPlain);
    message_absorb(checksum, message);
    hash_finish(checksum);
  }
  begin_with_key(checksum, kHashPlain, job, 2);
  hash_absorb(checksum, job->prefix, kHashPassNone);
  if (!job->prehashed) {
    message_absorb(checksum, message);
  } else if (spx_signs_sha256(job)) {
    hash_absorb_digest(checksum);
  } else {
    hash_absorb_long_digest(checksum);
  }
  hash_finish(checksum);
}

// Section 11.2.1. MGF1's seed is exactly one block. As a midstate it outlives the digest that it
// contains.
static void mgf1_sha256(hash_checksum_t *checksum, const spx_job_t *job, uint32_t *digest) {
  begin_with_key(checksum, kHashMidstate, job, 1);
  hash_absorb_digest(checksum);
  hash_finish(checksum);
  for (uint32_t counter = 0; counter * kSha256Words < spx_digest_words(job->params); ++counter) {
    hash_begin(checksum, kHashSeeded);
    hash_absorb_word(checksum, counter);
    hash_finish(checksum);
    spx_read_result(digest + (counter * kSha256Words), kSha256Words);
  }
}

// Section 11.2.2. One block of MGF1 is longer than any digest.
static void mgf1_sha512(hash_checksum_t *checksum, const spx_job_t *job, uint32_t *digest) {
  begin_with_key(checksum, kHashPlain, job, 1);
  hash_absorb_long_digest(checksum);
  hash_absorb_word(checksum, 0);
  hash_finish(checksum);
  spx_read_result(digest, spx_digest_words(job->params));
}

// H_msg.
static void message_digest(hash_checksum_t *checksum, const spx_job_t *job,
                           const message_t *message, uint32_t *digest) {
  const spx_params_t *params = job->params;
  hash_configure_core(checksum, once(params->core), once(params->node_words), once(params->lg_w));
  hash_keyed_message(checksum, job, message);
  if (params->core == kCoreSha256) {
    mgf1_sha256(checksum, job, digest);
  } else if (params->core == kCoreSha512) {
    mgf1_sha512(checksum, job, digest);
  } else {
    spx_read_result(digest, spx_digest_words(params));
  }
}

static uint32_t whole_bytes_in_bits(uint32_t bits) { return (bits + 7) & ~7U; }

// The digest is FORS digits, a tree index and a leaf index, each in whole bytes. An index is the
// low bits of its bytes.
static void split_digest(const spx_params_t *params, spx_derivation_t *derivation) {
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

// It is done twice and compared, so its commands need no checksum.
void spx_digest_message(const spx_job_t *job, const message_t *message,
                        spx_derivation_t *derivation) {
  hash_checksum_t unused = {0, 0};
  derivation->job = job;
  message_digest(&unused, job, message, derivation->digest);
  split_digest(job->params, derivation);
}
