#include "rom/drivers/hash.h"

#include "rom/base/layout.h"
#include "rom/drivers/bus.h"

// Another chip that takes the engine defines this.
#ifndef CAIRN_HASH_BASE
#include "rom/base/memory_map.h"
#define CAIRN_HASH_BASE kHashBase
#endif

#define REGISTER(name) ((uint32_t)offsetof(hash_t, name))

// The same mixing as hash_checksum.sv.
static void checksum_add(hash_checksum_t *checksum, uint32_t word) {
  uint32_t sum = checksum->commands ^ word;
  sum ^= sum << 13;
  sum ^= sum >> 17;
  sum ^= sum << 5;
  checksum->commands = sum;
}

// Inline, so that the command's address and its mark in the checksum are separate constants.
static inline __attribute__((always_inline)) void submit(hash_checksum_t *checksum,
                                                         uint32_t command, redundant_t argument,
                                                         uint32_t node_hashes) {
  bus_write(CAIRN_HASH_BASE + command, argument.first);
  checksum_add(checksum, argument.second ^ (command / 4) << 28 ^ node_hashes << 20);
}

static redundant_t with_field(redundant_t word, redundant_t field, uint32_t position) {
  return (redundant_t){word.first | field.first << position,
                       word.second | field.second << position};
}

static void fetch(hash_checksum_t *checksum, redundant_t address, redundant_t words,
                  hash_pass_t pass) {
  submit(checksum, REGISTER(SOURCE), address, 0);
  submit(checksum, REGISTER(FETCH), with_field(words, once(pass), HASH__FETCH__PASS_bp), 0);
  // The sum of consecutive word addresses. One of count and count - 1 is even: halve that one.
  const uint32_t count = words.second;
  checksum->addresses += (count * (address.second / 4)) + ((count / 2) * ((count - 1) | 1));
}

void hash_reset(hash_checksum_t *checksum) {
  bus_write(CAIRN_HASH_BASE + REGISTER(RESET), 0);
  checksum->commands = 0;
  checksum->addresses = 0;
}

void hash_begin(hash_checksum_t *checksum, uint32_t flags) {
  submit(checksum, REGISTER(BEGIN), once(flags), 0);
}

void hash_absorb(hash_checksum_t *checksum, span_t span, hash_pass_t pass) {
  fetch(checksum, once(span.address), once((span.bytes + 3) / 4), pass);
  submit(checksum, REGISTER(ABSORB), once(span.bytes % 4), 0);
}

void hash_absorb_word(hash_checksum_t *checksum, uint32_t big_endian) {
  submit(checksum, REGISTER(ABSORB_WORD), once(big_endian), 0);
}

void hash_absorb_digest(hash_checksum_t *checksum) {
  submit(checksum, REGISTER(ABSORB_DIGEST), once(0), 0);
}

void hash_absorb_long_digest(hash_checksum_t *checksum) {
  submit(checksum, REGISTER(ABSORB_DIGEST), once(HASH__ABSORB_DIGEST__LONG_bm), 0);
}

void hash_finish(hash_checksum_t *checksum) { submit(checksum, REGISTER(FINISH), once(0), 0); }

void hash_configure_core(hash_checksum_t *checksum, redundant_t core, redundant_t node_words,
                         redundant_t lg_w) {
  hash_configure(checksum, with_field(node_words, core, HASH__CONFIGURE__CORE_bp), lg_w);
}

void hash_configure(hash_checksum_t *checksum, redundant_t node_words, redundant_t lg_w) {
  submit(checksum, REGISTER(CONFIGURE), with_field(node_words, lg_w, HASH__CONFIGURE__LG_W_bp), 0);
}

void hash_fetch(hash_checksum_t *checksum, redundant_t address, redundant_t words) {
  fetch(checksum, address, words, kHashPassNone);
}

void hash_set_layer_and_type(hash_checksum_t *checksum, uint32_t layer, uint32_t type) {
  submit(checksum, REGISTER(ADDRESS), once(layer | type << HASH__ADDRESS__KIND_bp), 0);
}

void hash_set_tree(hash_checksum_t *checksum, redundant_t high, redundant_t low) {
  submit(checksum, REGISTER(TREE_HIGH), high, 0);
  submit(checksum, REGISTER(TREE_LOW), low, 0);
}

void hash_set_key_pair(hash_checksum_t *checksum, redundant_t key_pair) {
  submit(checksum, REGISTER(KEY_PAIR), key_pair, 0);
}

void hash_chain(hash_checksum_t *checksum, uint32_t chain, redundant_t start, uint32_t steps) {
  submit(checksum, REGISTER(CHAIN), with_field(start, once(chain), HASH__CHAIN__CHAIN_bp), steps);
}

void hash_climb(hash_checksum_t *checksum, redundant_t index, redundant_t height) {
  submit(checksum, REGISTER(INDEX), index, 0);
  submit(checksum, REGISTER(CLIMB), height, height.second);
}

void hash_climb_fors(hash_checksum_t *checksum, redundant_t index, redundant_t height) {
  submit(checksum, REGISTER(INDEX), index, 0);
  submit(checksum, REGISTER(CLIMB), with_field(height, once(1), HASH__CLIMB__FORS_bp),
         height.second + 1);
}

uint32_t hash_result_word(uint32_t index) {
  return bus_read(CAIRN_HASH_BASE + REGISTER(RESULT) + (4 * index));
}

void hash_read_digest(uint32_t *digest) {
  bus_read_words(CAIRN_HASH_BASE + REGISTER(RESULT), digest, kSha256Words);
}

uint32_t hash_status(void) { return bus_read(CAIRN_HASH_BASE + REGISTER(STATUS)); }

uint32_t hash_checksum(void) { return bus_read(CAIRN_HASH_BASE + REGISTER(CHECKSUM)); }

uint32_t hash_cores(void) { return bus_read(CAIRN_HASH_BASE + REGISTER(CORES)); }

void hash_sha256(const void *words, uint32_t bytes, uint32_t *digest) {
  hash_sha256_span((span_t){sram_address(words), bytes}, digest);
}

void hash_sha256_span(span_t span, uint32_t *digest) {
  hash_checksum_t unused;
  hash_reset(&unused);
  hash_begin(&unused, kHashPlain);
  hash_absorb(&unused, span, kHashPassNone);
  hash_finish(&unused);
  hash_read_digest(digest);
}
