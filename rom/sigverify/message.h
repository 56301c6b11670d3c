// What SLH-DSA's signature is of.
#ifndef CAIRN_ROM_SIGVERIFY_MESSAGE_H_
#define CAIRN_ROM_SIGVERIFY_MESSAGE_H_

#include "rom/base/manifest.h"
#include "rom/drivers/hash.h"

// The selected image under these usage constraints or, if they are null, some bytes.
typedef struct message {
  const usage_constraints_t *usage;
  span_t bytes;
} message_t;

// Adds the message to the open stream.
void message_absorb(hash_checksum_t *checksum, const message_t *message);

#endif  // CAIRN_ROM_SIGVERIFY_MESSAGE_H_
