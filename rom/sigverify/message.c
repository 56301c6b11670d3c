#include "rom/sigverify/message.h"

void message_absorb(hash_audit_t *audit, const message_t *message, hash_pass_t pass) {
  for (uint32_t i = 0; i < kMessageHeadSpans; ++i) {
    hash_absorb(audit, message->head[i], kHashPassNone);
  }
  hash_absorb(audit, message->body, pass);
}

void message_hash(hash_audit_t *audit, const message_t *message, hash_pass_t pass) {
  // Back to SHA-256. The shape of a node does not matter here.
  hash_configure(audit, once(4), once(4));
  hash_begin(audit, kHashPlain);
  message_absorb(audit, message, pass);
  hash_finish(audit);
}
