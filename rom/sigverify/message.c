#include "rom/sigverify/message.h"

#include "rom/drivers/image.h"

void message_absorb(hash_checksum_t *checksum, const message_t *message) {
  if (message->usage != NULL) {
    image_hash_message(kImageAbsorbMessage, message->usage);
  } else {
    hash_absorb(checksum, message->bytes, kHashPassNone);
  }
}
