// A signed message, which lies in several places.
#ifndef CAIRN_ROM_SIGVERIFY_MESSAGE_H_
#define CAIRN_ROM_SIGVERIFY_MESSAGE_H_

#include "rom/drivers/hash.h"

enum { kMessageHeadSpans = 2 };

typedef struct message {
  span_t head[kMessageHeadSpans];  // in SRAM
  span_t body;                     // in flash
} message_t;

// Adds the message to the open stream. `pass` tells the gate about the body.
void message_absorb(hash_audit_t *audit, const message_t *message, hash_pass_t pass);

// Leaves the message's SHA-256 in the engine.
void message_hash(hash_audit_t *audit, const message_t *message, hash_pass_t pass);

#endif  // CAIRN_ROM_SIGVERIFY_MESSAGE_H_
