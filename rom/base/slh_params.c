#include "rom/base/slh_params.h"

#include "rom/base/otp_layout.h"

static const slh_params_t kSets[] = {
    {
        .config_pure = kSpxConfigSha2128sPure,
        .config_prehash = kSpxConfigSha2128sPrehash,
        .node_words = 4,
        .layers = 7,
        .tree_height = 9,
        .fors_height = 12,
        .fors_trees = 14,
        .lg_w = 4,
        .message_chains = 32,
        .checksum_chains = 3,
        .digest_bytes = 30,
        .signature_bytes = 7856,
    },
};

const slh_params_t *slh_params_find(uint32_t config) {
  for (uint32_t i = 0; i < COUNT_OF(kSets); ++i) {
    if (config == kSets[i].config_pure || config == kSets[i].config_prehash) {
      return &kSets[i];
    }
  }
  return NULL;
}
