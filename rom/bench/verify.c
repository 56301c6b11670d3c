// Stands in for boot/main.c: a plain SLH-DSA-SHA2-128s verifier, with no countermeasure, that takes
// the job of rom/harness. Its message may have kMaxMessageBytes, with its prefix.
#include <stdbool.h>

#include "rom/base/layout.h"
#include "rom/base/otp_layout.h"
#include "rom/base/words.h"
#include "rom/bench/wots.h"
#include "rom/boot/main.h"
#include "rom/drivers/control.h"
#include "rom/harness/sigverify_job.h"

enum { kLayers = 7, kTreeHeight = 9, kForsTrees = 14, kForsHeight = 12 };
enum { kSignatureBytes = 7856, kMaxMessageBytes = 256 };

// H_msg (section 11.2.1), as big-endian words.
static void digest_message(const sigverify_job_t *job, const node_t *randomizer, uint32_t *digest) {
  uint32_t buffer[(48 + kMaxMessageBytes + 72) / 4];
  words_copy(buffer, randomizer->words, kNodeWords);
  words_copy(buffer + kNodeWords, job->public_key, 2 * kNodeWords);
  uint32_t bytes = 3 * sizeof(node_t);
  for (uint32_t i = 0; i < job->prefix_bytes; ++i) {
    ((uint8_t *)buffer)[bytes++] = ((const uint8_t *)job->prefix)[i];
  }
  for (uint32_t i = 0; i < job->message_bytes; ++i) {
    ((uint8_t *)buffer)[bytes++] = ((const uint8_t *)kFlashBase)[job->message_offset + i];
  }
  hasher_sha256(buffer, bytes, digest);

  words_copy(&buffer[8], digest, kSha256Words);
  buffer[16] = 0;
  hasher_sha256(buffer, 68, digest);
  for (uint32_t i = 0; i < kSha256Words; ++i) {
    digest[i] = big_endian(digest[i]);
  }
}

static void climb(const hasher_t *hasher, input_t *input, uint32_t index, const node_t *path,
                  uint32_t height, node_t *node) {
  node_copy(&input->nodes[index % 2], node);
  for (uint32_t level = 1; level <= height; ++level) {
    node_copy(&input->nodes[1 - (index % 2)], path++);
    index /= 2;
    input->position = level << 24;
    input->index = big_endian(index);
    hasher_node(hasher, input, 2, level < height ? &input->nodes[index % 2] : node);
  }
}

static void fors_public_key(const hasher_t *hasher, const place_t *place, const uint32_t *digest,
                            const node_t *signature, node_t *node) {
  bit_reader_t reader = {digest, 0};
  input_t input;
  input_t roots;
  input_address(&input, place, kForsTree);
  input_address(&roots, place, kForsRoots);
  for (uint32_t tree = 0; tree < kForsTrees; ++tree, signature += 1 + kForsHeight) {
    const uint32_t leaf = tree << kForsHeight | bits_take(&reader, kForsHeight);
    input.position = 0;
    input.index = big_endian(leaf);
    node_copy(input.nodes, signature);
    hasher_node(hasher, &input, 1, &roots.nodes[tree]);
    climb(hasher, &input, leaf, signature + 1, kForsHeight, &roots.nodes[tree]);
  }
  hasher_node(hasher, &roots, kForsTrees, node);
}

static void digits_of(const node_t *node, uint32_t digits[kChains]) {
  uint32_t checksum = 0;
  for (uint32_t i = 0; i < 32; ++i) {
    digits[i] = node->words[i / 8] >> (4 * ((i % 8) ^ 1)) & kChainEnd;
    checksum += kChainEnd - digits[i];
  }
  for (uint32_t i = kChains - 1; i >= 32; --i, checksum >>= 4) {
    digits[i] = checksum & kChainEnd;
  }
}

static bool verify(const sigverify_job_t *job) {
  const node_t *signature = (const node_t *)(kFlashBase + job->signature_offset);
  uint32_t digest[kSha256Words];
  digest_message(job, signature++, digest);
  // Bits 170 to 223 are the tree, and 231 to 239 the leaf.
  place_t place = {0, (uint64_t)(digest[5] & 0x3fffff) << 32 | digest[6], digest[7] >> 16 & 0x1ff};

  hasher_t hasher;
  node_t node;
  hasher_seed(&hasher, job->public_key);
  fors_public_key(&hasher, &place, digest, signature, &node);
  signature += (ptrdiff_t)kForsTrees * (1 + kForsHeight);

  for (; place.layer < kLayers; ++place.layer, signature += kChains + kTreeHeight) {
    uint32_t digits[kChains];
    input_t input;
    digits_of(&node, digits);
    wots_public_key(&hasher, &place, digits, signature, &node);
    input_address(&input, &place, kTree);
    climb(&hasher, &input, place.key_pair, signature + kChains, kTreeHeight, &node);
    place.key_pair = (uint32_t)place.tree % (1 << kTreeHeight);
    place.tree >>= kTreeHeight;
  }
  return words_differ(node.words, job->public_key + kNodeWords, kNodeWords) == 0;
}

static rom_error_t run(sigverify_job_t *job) {
  flash_read(kSlotA, 0, (uint32_t *)job, WORDS_IN(*job));
  if (job->config != kSpxConfigSha2128sPure ||
      job->prefix_bytes + job->message_bytes > kMaxMessageBytes) {
    return kErrorBadSpxConfig;
  }
  control_phase(kPhaseSpx);
  const bool valid = job->signature_bytes == kSignatureBytes && verify(job);
  control_phase(kPhaseDecision);
  return valid ? kErrorOk : kErrorBadSpxSignature;
}

void rom_main(void) {
  const rom_error_t result = run(sram_pointer(kSramBase));
  for (;;) {
    control_halt(result);
  }
}
