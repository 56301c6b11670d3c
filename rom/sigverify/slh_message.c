// From a message to the places where it is signed: the start of algorithms 20, 24 and 25.
#include "rom/base/layout.h"
#include "rom/base/words.h"
#include "rom/drivers/bus.h"
#include "rom/sigverify/slh_internal.h"

// A domain byte and the context's length; for a pre-hash, SHA-256's object identifier too.
static const uint32_t kPrehashPrefix[kSlhPrefixWords] = {0x09060001, 0x01488660, 0x02040365, 0x01};
enum { kPurePrefixBytes = 2, kPrehashPrefixBytes = 13 };

void slh_job_configure(slh_job_t *job, uint32_t config) {
  job->params = slh_params_find(config);
  job->prehashed = job->params != NULL && config == job->params->config_prehash;
  for (uint32_t i = 0; i < kSlhPrefixWords; ++i) {
    job->empty_context_prefix[i] = job->prehashed ? kPrehashPrefix[i] : 0;
  }
  job->prefix.address = sram_address(job->empty_context_prefix);
  job->prefix.bytes = job->prehashed ? kPrehashPrefixBytes : kPurePrefixBytes;
}

// H_msg for security category 1 (section 11.2.1).
static void message_digest(hash_audit_t *audit, const slh_job_t *job, const message_t *message,
                           uint32_t *digest) {
  const uint32_t node_bytes = 4 * job->params->node_words;
  const span_t randomizer = {job->signature_address, node_bytes};
  const uint32_t key = sram_address(job->public_key);

  hash_begin(audit, kHashPlain);
  hash_absorb(audit, randomizer, kHashPassNone);
  hash_absorb(audit, (span_t){key, 2 * node_bytes}, kHashPassNone);
  hash_absorb(audit, job->prefix, kHashPassNone);
  if (job->prehashed) {
    hash_absorb_digest(audit);
  } else {
    message_absorb(audit, message, kHashPassNone);
  }
  hash_finish(audit);

  // MGF1's seed is exactly one block. As a midstate it outlives the digest that it contains.
  hash_begin(audit, kHashMidstate);
  hash_absorb(audit, randomizer, kHashPassNone);
  hash_absorb(audit, (span_t){key, node_bytes}, kHashPassNone);
  hash_absorb_digest(audit);
  hash_finish(audit);

  for (uint32_t counter = 0; counter * 4 * kSha256Words < job->params->digest_bytes; ++counter) {
    hash_begin(audit, kHashSeeded);
    hash_absorb_word(audit, counter);
    hash_finish(audit);
    for (uint32_t i = 0; i < kSha256Words; ++i) {
      *digest++ = swap_bytes(hash_result_word(i));
    }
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
