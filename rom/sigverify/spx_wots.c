// wots_pkFromSig (algorithm 8), for the node that the engine holds.
//
// SEC_CM: WOTS.CHAIN.REDUNDANT
// A chain that is run one step short accepts a forgery. So the digits are derived twice, from two
// readings of the node, and the checksum holds the second against the steps that the engine ran.
#include "rom/sigverify/spx_internal.h"

typedef struct digits {
  const spx_params_t *params;
  uint32_t words[kSpxMaxNodeWords];
  bit_reader_t reader;
  uint32_t checksum;
  uint32_t steps;  // from the last digit to the end of its chain
} digits_t;

static void digits_of_node(digits_t *digits, const spx_params_t *params) {
  spx_read_result(digits->words, params->node_words);
  digits->params = params;
  digits->reader = (bit_reader_t){digits->words, 0};
  digits->checksum = 0;
}

// Not inline, or the two copies would share its constants.
static __attribute__((noinline)) void digits_of_checksum(digits_t *digits) {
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

static void run_chains(hash_checksum_t *checksum, digits_t digits[kCopies], uint32_t first,
                       uint32_t count) {
  for (uint32_t chain = first; chain < first + count; ++chain) {
    const redundant_t start = {next_digit(&digits[0]), next_digit(&digits[1])};
    hash_chain(checksum, chain, start, digits[1].steps);
  }
}

void spx_wots_public_key(hash_checksum_t *checksum, const spx_derivation_t derivation[kCopies],
                         uint32_t layer) {
  // These leave the node as it is, and are queued while the engine is still computing it.
  spx_address_key_pair(checksum, derivation);
  hash_set_layer_and_type(checksum, layer, kWotsPublicKey);
  hash_begin(checksum, kHashSeeded | kHashAddressed);
  hash_set_layer_and_type(checksum, layer, kWotsHash);

  const spx_params_t *params = derivation[0].job->params;
  digits_t digits[kCopies];
  digits_of_node(&digits[0], params);
  digits_of_node(&digits[1], derivation[1].job->params);
  run_chains(checksum, digits, 0, params->message_chains);

  digits_of_checksum(&digits[0]);
  digits_of_checksum(&digits[1]);
  run_chains(checksum, digits, params->message_chains, params->checksum_chains);
  hash_finish(checksum);
}
