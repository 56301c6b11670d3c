// wots_pkFromSig (algorithm 8), for the node that the engine holds.
//
// SEC_CM: WOTS.CHAIN.REDUNDANT
// A chain that is run one step short accepts a forgery. So the digits are derived twice, from two
// readings of the node, and the audit checks the second against the steps that the engine ran.
#include "rom/sigverify/slh_internal.h"

typedef struct digits {
  const slh_params_t *params;
  uint32_t words[kSlhMaxNodeWords];
  bit_reader_t reader;
  uint32_t checksum;
  uint32_t steps;  // from the last digit to the end of its chain
} digits_t;

static void digits_of_node(digits_t *digits, const slh_params_t *params) {
  slh_read_result(digits->words, params->node_words);
  digits->params = params;
  digits->reader = (bit_reader_t){digits->words, 0};
  digits->checksum = 0;
}

static void digits_of_checksum(digits_t *digits) {
  const uint32_t bits = digits->params->checksum_chains * digits->params->lg_w;
  digits->words[0] = digits->checksum;
  digits->reader.position = 32 - bits;
}

static uint32_t next_digit(digits_t *digits) {
  const uint32_t lg_w = digits->params->lg_w;
  const uint32_t digit = bits_take(&digits->reader, lg_w);
  digits->steps = (1U << lg_w) - 1 - digit;
  digits->checksum += digits->steps;
  return digit;
}

static void run_chains(hash_audit_t *audit, digits_t digits[kCopies], uint32_t first,
                       uint32_t count) {
  for (uint32_t chain = first; chain < first + count; ++chain) {
    const twin_t start = TWICE(next_digit(&digits[copy]));
    hash_chain(audit, chain, start, digits[1].steps);
  }
}

void slh_wots_public_key(hash_audit_t *audit, const slh_derivation_t derivation[kCopies],
                         uint32_t layer) {
  // These leave the node as it is, and are queued while the engine is still computing it.
  slh_address_key_pair(audit, derivation);
  hash_set_layer_and_type(audit, layer, kWotsPublicKey);
  hash_begin(audit, kHashSeeded | kHashAddressed);
  hash_set_layer_and_type(audit, layer, kWotsHash);

  const slh_params_t *params = derivation[0].job->params;
  digits_t digits[kCopies];
  digits_of_node(&digits[0], params);
  digits_of_node(&digits[1], derivation[1].job->params);
  run_chains(audit, digits, 0, params->message_chains);

  digits_of_checksum(&digits[0]);
  digits_of_checksum(&digits[1]);
  run_chains(audit, digits, params->message_chains, params->checksum_chains);
  hash_finish(audit);
}
