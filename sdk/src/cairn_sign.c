#include "cairn_sign.h"

#include "rom/base/signing.h"
#include "rom/drivers/regs/sign.h"

#define ENGINE ((volatile sign_t *)kSignBase)
#define FIELD(status, name) (((status) & SIGN__STATUS__##name##_bm) >> SIGN__STATUS__##name##_bp)

// STATUS.PHASE
enum { kPhaseNoKey = 0, kPhaseFors = 2, kPhaseHypertree = 3 };
enum { kPaddedNodeBytes = 32 };

typedef uint32_t __attribute__((may_alias)) any_word_t;

static const cairn_sign_options_t kDefaults = {0};

static const cairn_sign_options_t *or_defaults(const cairn_sign_options_t *options) {
  return options != NULL ? options : &kDefaults;
}

static uint32_t await_status(const cairn_sign_options_t *options) {
  while (options->while_busy != NULL && ENGINE->ACTIVITY & SIGN__ACTIVITY__BUSY_bm) {
    options->while_busy();
  }
  return ENGINE->STATUS;
}

static cairn_sign_result_t result_of(uint32_t status) {
  if (FIELD(status, FAULT)) {
    return kCairnSignFault;
  }
  return FIELD(status, ERROR) ? kCairnSignRefused : kCairnSignOk;
}

// Where output goes.
typedef struct room {
  uint32_t *next;
  size_t words;
} room_t;

static cairn_sign_result_t take_output(uint32_t status, room_t *room) {
  const size_t words = FIELD(status, NODES) * FIELD(status, NODE_WORDS);
  if (words > room->words) {
    return kCairnSignBadArgument;
  }
  uint32_t *next = room->next;
  for (const uint32_t *end = next + words; next != end; ++next) {
    *next = ENGINE->OUTPUT;
  }
  *room = (room_t){next, room->words - words};
  // A fault may have come while the words were read.
  return result_of(ENGINE->STATUS);
}

// Bytes on their way to DATA that do not yet fill a word.
typedef struct packer {
  uint32_t word;
  uint32_t bits;
} packer_t;

static void pack_byte(packer_t *packer, uint8_t byte) {
  packer->word |= (uint32_t)byte << packer->bits;
  packer->bits += 8;
  if (packer->bits == 32) {
    ENGINE->DATA = packer->word;
    *packer = (packer_t){0, 0};
  }
}

static void pack(packer_t *packer, const uint8_t *bytes, size_t count) {
  for (; count != 0 && (uintptr_t)bytes % 4 != 0; --count) {
    pack_byte(packer, *bytes++);
  }
  for (; count >= 4; count -= 4, bytes += 4) {
    const uint32_t word = *(const any_word_t *)bytes;
    ENGINE->DATA = packer->word | word << packer->bits;
    packer->word = word >> 1 >> (31 - packer->bits);
  }
  for (; count != 0; --count) {
    pack_byte(packer, *bytes++);
  }
}

// The first `nodes` of the key's four are given, and any other is zero.
static cairn_sign_result_t write_key(cairn_set_t set, const uint8_t *key, size_t nodes,
                                     const cairn_sign_options_t *options) {
  if ((uint32_t)set > kCairnShake_256f) {
    return kCairnSignBadArgument;
  }
  const uint32_t before = ENGINE->STATUS;
  if (FIELD(before, PHASE) != kPhaseNoKey) {
    return kCairnSignRefused;
  }
  ENGINE->WRITE_KEY = set | (options->deterministic ? SIGN__WRITE_KEY__DETERMINISTIC_bm : 0);
  for (size_t node = 0; node < 4; ++node) {
    const size_t given = node < nodes ? CAIRN_NODE_BYTES(set) : 0;
    pack(&(packer_t){0, 0}, key, given);
    key += given;
    for (size_t byte = given; byte < kPaddedNodeBytes; byte += 4) {
      ENGINE->DATA = 0;
    }
  }
  const uint32_t status = ENGINE->STATUS;
  if (result_of(status) == kCairnSignOk && FIELD(status, PHASE) != kPhaseNoKey) {
    return kCairnSignOk;
  }
  // A word that was lost or repeated could have put a secret in the public key's place.
  return cairn_key_wipe() == kCairnSignFault ? kCairnSignFault : kCairnSignRefused;
}

static cairn_sign_result_t compute_public_key(cairn_set_t set, const cairn_sign_options_t *options,
                                              uint32_t *public_key) {
  ENGINE->PUBLIC_KEY = options->no_recompute ? SIGN__PUBLIC_KEY__ONCE_bm : 0;
  return take_output(await_status(options), &(room_t){public_key, CAIRN_NODE_BYTES(set) / 2});
}

cairn_sign_result_t cairn_key_write(cairn_set_t set, const void *private_key,
                                    const cairn_sign_options_t *options) {
  return write_key(set, private_key, 4, or_defaults(options));
}

cairn_sign_result_t cairn_key_generate(cairn_set_t set, const void *seeds,
                                       const cairn_sign_options_t *options, uint32_t *public_key) {
  const cairn_sign_result_t result = write_key(set, seeds, 3, or_defaults(options));
  return result != kCairnSignOk ? result
                                : compute_public_key(set, or_defaults(options), public_key);
}

cairn_sign_result_t cairn_key_derive(cairn_set_t set, const cairn_sign_options_t *options,
                                     uint32_t *public_key) {
  if ((uint32_t)set > kCairnShake_256f) {
    return kCairnSignBadArgument;
  }
  ENGINE->DERIVE_KEY = set;
  const cairn_sign_result_t result = result_of(ENGINE->STATUS);
  return result != kCairnSignOk ? result
                                : compute_public_key(set, or_defaults(options), public_key);
}

cairn_sign_result_t cairn_key_wipe(void) {
  ENGINE->WIPE = 0;
  return result_of(ENGINE->STATUS);
}

typedef struct span {
  const void *bytes;
  size_t count;
} span_t;

enum { kSpans = 3 };

static cairn_sign_result_t sign_spans(const span_t spans[kSpans],
                                      const cairn_sign_options_t *options, room_t room) {
  size_t left = kCairnMaxMessageBytes;
  for (size_t i = 0; i < kSpans; left -= spans[i++].count) {
    if (spans[i].count > left) {
      return kCairnSignBadArgument;
    }
  }

  ENGINE->BEGIN = (options->no_recompute ? SIGN__BEGIN__ONCE_bm : 0) |
                  (options->deterministic ? SIGN__BEGIN__DETERMINISTIC_bm : 0);
  // Each computation hashes it for R, and then for the digest.
  for (uint32_t copies = options->no_recompute ? 2 : 4; copies != 0; --copies) {
    packer_t packer = {0, 0};
    for (size_t i = 0; i < kSpans; ++i) {
      pack(&packer, spans[i].bytes, spans[i].count);
    }
    ENGINE->END = packer.word | (packer.bits / 8) << SIGN__END__TAIL_BYTES_bp;
  }

  for (;;) {
    const uint32_t status = await_status(options);
    const cairn_sign_result_t result = take_output(status, &room);
    if (result != kCairnSignOk || FIELD(status, PHASE) < kPhaseFors) {
      return result;
    }
    *(FIELD(status, PHASE) == kPhaseHypertree ? &ENGINE->SUBTREE : &ENGINE->FORS_TREE) = 0;
  }
}

static cairn_sign_result_t erase_if_failed(cairn_sign_result_t result, room_t room) {
  for (size_t i = 0; result != kCairnSignOk && i < room.words; ++i) {
    ((volatile uint32_t *)room.next)[i] = 0;
  }
  return result;
}

cairn_sign_result_t cairn_sign(const void *message, size_t message_bytes, const void *context,
                               size_t context_bytes, const cairn_sign_options_t *options,
                               uint32_t *signature, size_t room_bytes) {
  const room_t room = {signature, room_bytes / 4};
  const uint8_t header[2] = {0, (uint8_t)context_bytes};
  const span_t spans[kSpans] = {
      {header, sizeof(header)}, {context, context_bytes}, {message, message_bytes}};
  if (context_bytes > kCairnMaxContextBytes) {
    return erase_if_failed(kCairnSignBadArgument, room);
  }
  return erase_if_failed(sign_spans(spans, or_defaults(options), room), room);
}

cairn_sign_result_t cairn_sign_internal(const void *prefix, size_t prefix_bytes,
                                        const void *message, size_t message_bytes,
                                        const cairn_sign_options_t *options, uint32_t *signature,
                                        size_t room_bytes) {
  const room_t room = {signature, room_bytes / 4};
  const span_t spans[kSpans] = {{NULL, 0}, {prefix, prefix_bytes}, {message, message_bytes}};
  return erase_if_failed(sign_spans(spans, or_defaults(options), room), room);
}
