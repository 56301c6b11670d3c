// SLH-DSA keys and signatures (FIPS 205) from the signing engine, which never shows the key.
// Only the signing build of the chip has one. On any other, each of these calls traps.
#ifndef CAIRN_SIGN_H_
#define CAIRN_SIGN_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cairn_set {
  kCairnSha2_128s,
  kCairnSha2_128f,
  kCairnSha2_192s,
  kCairnSha2_192f,
  kCairnSha2_256s,
  kCairnSha2_256f,
  kCairnShake_128s,
  kCairnShake_128f,
  kCairnShake_192s,
  kCairnShake_192f,
  kCairnShake_256s,
  kCairnShake_256f,
} cairn_set_t;

// n. A private key has four times as many bytes, its seeds three times, and a public key twice.
#define CAIRN_NODE_BYTES(set) (16U + (8U * ((set) % 6U / 2U)))
#define CAIRN_SIGNATURE_BYTES(set) \
  ((set) % 6U == 0   ? 7856U       \
   : (set) % 6U == 1 ? 17088U      \
   : (set) % 6U == 2 ? 16224U      \
   : (set) % 6U == 3 ? 35664U      \
   : (set) % 6U == 4 ? 29792U      \
                     : 49856U)

enum cairn_sign_limit {
  kCairnMaxContextBytes = 255,
  // With its prefix. SHA-2 counts a message's bytes in 24 bits.
  kCairnMaxMessageBytes = (1 << 24) - 1024,
};

typedef enum cairn_sign_result {
  kCairnSignOk,
  // There is already a key, or none; the key must hedge; the build lacks that set; or OTP has no
  // secret to derive from.
  kCairnSignRefused,
  // A check failed, and the engine has erased its key. It does nothing more until reset.
  kCairnSignFault,
  // No such set, too long a message or context, or too little room.
  kCairnSignBadArgument,
} cairn_sign_result_t;

// All zeros, or a null pointer, is the default: hedged, and computed twice.
typedef struct cairn_sign_options {
  // It must be set when the key is written too. A derived key always hedges.
  bool deterministic;
  bool no_recompute;
  // If set, it is called again and again while the engine works. If not, the core stalls, and takes
  // no interrupt, for as long as one tree takes.
  void (*while_busy)(void);
} cairn_sign_options_t;

#define CAIRN_MUST_USE __attribute__((warn_unused_result))

// The engine holds one key, from one of these three until cairn_key_wipe or reset.

// `private_key` is SK.seed, SK.prf, PK.seed and PK.root. The caller should erase its copy.
CAIRN_MUST_USE cairn_sign_result_t cairn_key_write(cairn_set_t set, const void *private_key,
                                                   const cairn_sign_options_t *options);
// `seeds` is the first three of those.
CAIRN_MUST_USE cairn_sign_result_t cairn_key_generate(cairn_set_t set, const void *seeds,
                                                      const cairn_sign_options_t *options,
                                                      uint32_t *public_key);
// From the secret in OTP, the life cycle, the digests of the stages that have started, and the set.
CAIRN_MUST_USE cairn_sign_result_t cairn_key_derive(cairn_set_t set,
                                                    const cairn_sign_options_t *options,
                                                    uint32_t *public_key);

CAIRN_MUST_USE cairn_sign_result_t cairn_key_wipe(void);

// Algorithm 22. The message must not change meanwhile. After an error, `signature` is all zeros.
CAIRN_MUST_USE cairn_sign_result_t cairn_sign(const void *message, size_t message_bytes,
                                              const void *context, size_t context_bytes,
                                              const cairn_sign_options_t *options,
                                              uint32_t *signature, size_t room_bytes);

// Algorithm 19, for HashSLH-DSA: M' is the prefix, then the message.
CAIRN_MUST_USE cairn_sign_result_t cairn_sign_internal(const void *prefix, size_t prefix_bytes,
                                                       const void *message, size_t message_bytes,
                                                       const cairn_sign_options_t *options,
                                                       uint32_t *signature, size_t room_bytes);

#ifdef __cplusplus
}
#endif

#endif  // CAIRN_SIGN_H_
