// The rest of slh_verify_internal (algorithm 20), once the message has been digested.
#include "rom/sigverify/spx.h"

#include "rom/drivers/bus.h"
#include "rom/sigverify/spx_internal.h"

// The signature is R, then every node in the order that verification needs it.
static uint32_t first_node_address(const spx_job_t *job) {
  return job->signature_address + (4 * job->params->node_words);
}

// SEC_CM: HASH.OPERAND.COUNT
// This is exact, so that the engine runs out if a fault makes a hash take one node more.
static uint32_t node_words_in_signature(const spx_params_t *params) {
  return (params->signature_bytes / 4) - params->node_words;
}

// Every node hash starts with PK.seed, so a core takes it once.
static void seed_core(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies],
                      redundant_t core) {
  const spx_job_t *job = derivation[0].job;
  hash_configure_core(checksum, core, SPX_PARAM(derivation, node_words),
                      SPX_PARAM(derivation, lg_w));
  hash_begin(checksum, kHashMidstate);
  hash_absorb(checksum, (span_t){job->key_address, 4 * job->params->node_words}, kHashPassNone);
  hash_finish(checksum);
}

static void queue_root(hash_checksum_t *checksum, spx_derivation_t derivation[kCopies]) {
  // F is SHA-256 in every SHA2 set (section 11.2.2).
  if (derivation[0].job->params->core == kCoreSha512) {
    seed_core(checksum, derivation, once(kCoreSha256));
  }
  seed_core(checksum, derivation, SPX_PARAM(derivation, core));

  const spx_job_t *first = derivation[0].job;
  const spx_job_t *second = derivation[1].job;
  hash_fetch(checksum, (redundant_t){first_node_address(first), first_node_address(second)},
             (redundant_t){node_words_in_signature(first->params),
                           node_words_in_signature(second->params)});
  spx_fors_public_key(checksum, derivation);
  spx_hypertree_root(checksum, derivation);
}

// SEC_CM: MESSAGE.HASH.REDUNDANT
static NAMED_CHECK void compare_spx_digests(comparison_t *comparison,
                                            const spx_derivation_t derivation[kCopies]) {
  comparison_add_words(comparison, derivation[0].digest, derivation[1].digest,
                       spx_digest_words(derivation[0].job->params));
}

// The hash engine ran, without error, just the commands that were meant.
enum { kHashChecksumPairs = 2 };
static NAMED_CHECK void compare_hash_checksum(comparison_t *comparison,
                                              const hash_checksum_t *checksum) {
  comparison_add(comparison, hash_checksum(), hash_checksum_value(checksum));
  comparison_add(comparison, hash_status(), kHashStatusValid);
}

_Static_assert(kSpxMaxDigestWords + kHashChecksumPairs + kSha256Words <= kComparisonMaxPairs,
               "the longest comparison fits");

void spx_recover_root(spx_derivation_t derivation[kCopies], uint32_t *root,
                      comparison_t *comparison) {
  hash_checksum_t checksum;
  hash_reset(&checksum);
  queue_root(&checksum, derivation);

  comparison_begin(comparison,
                   spx_digest_words(derivation[1].job->params) + kHashChecksumPairs + kSha256Words);
  compare_spx_digests(comparison, derivation);
  compare_hash_checksum(comparison, &checksum);
  hash_read_digest(root);
}

// SEC_CM: KEY.CARRIED.HASH
// OTP has only the hash of a long key, so the root is right if it hashes to that with PK.seed.
static NAMED_CHECK void compare_spx_root(comparison_t *comparison, const spx_job_t *job) {
  for (uint32_t i = 0; i < kSha256Words; ++i) {
    comparison_add(comparison, hash_result_word(i), job->key.digest[i]);
  }
}

void spx_compare_root(const spx_derivation_t derivation[kCopies], const uint32_t *root,
                      comparison_t *comparison) {
  const spx_job_t *job = derivation[0].job;
  const uint32_t node_bytes = 4 * job->params->node_words;
  hash_checksum_t unused;
  hash_reset(&unused);
  hash_begin(&unused, kHashPlain);
  hash_absorb(&unused, (span_t){job->key_address, node_bytes}, kHashPassNone);
  hash_absorb(&unused, (span_t){sram_address(root), node_bytes}, kHashPassNone);
  hash_finish(&unused);
  compare_spx_root(comparison, derivation[1].job);
}
