// Prints each stage's boot record as a line of JSON.
#include <inttypes.h>
#include <stdio.h>

#include "cairn.h"

#define WORD "%" PRIu32

int main(void) {
  cairn_boot_t boot;
  for (int stage = 0; cairn_read_boot((boot_stage_t)stage, &boot); ++stage) {
    const boot_record_t *record = &boot.record;
    printf("{\"slot\": " WORD ", \"manifest\": " WORD, record->slot, record->manifest);
    printf(", \"other\": \"%08" PRIx32 "\"", record->other_slot_fault);
    printf(", \"keys\": [" WORD ", " WORD "]", record->classical_key_id, record->spx_key_id);
    printf(", \"config\": " WORD, record->spx_config);
    printf(", \"versions\": [" WORD ", " WORD ", " WORD "], \"digest\": \"", boot.security_version,
           boot.version_major, boot.version_minor);
    for (int i = 0; i < 4 * kSha256Words; ++i) {
      printf("%02x", ((const uint8_t *)record->digest)[i]);
    }
    printf("\"}\n");
  }
  return 0;
}
