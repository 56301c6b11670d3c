// Prints each stage's boot record as a line of JSON.
#include <stdio.h>

#include "cairn.h"

int main(void) {
  cairn_boot_t boot;
  for (int stage = 0; cairn_read_boot((boot_stage_t)stage, &boot); ++stage) {
    const boot_record_t *record = &boot.record;
    printf("{\"slot\": %lu, \"manifest\": %lu, \"other\": \"%08lx\", ", record->slot,
           record->manifest, record->other_slot_fault);
    printf("\"keys\": [%lu, %lu], \"config\": %lu, ", record->classical_key_id, record->spx_key_id,
           record->spx_config);
    printf("\"versions\": [%lu, %lu, %lu], \"digest\": \"", boot.security_version,
           boot.version_major, boot.version_minor);
    for (size_t i = 0; i < sizeof(record->digest); ++i) {
      printf("%02x", ((const uint8_t *)record->digest)[i]);
    }
    printf("\"}\n");
  }
  return 0;
}
