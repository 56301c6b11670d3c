#include <inttypes.h>
#include <stdio.h>

#include "cairn.h"

int main(void) {
  cairn_timer_start();
  int answer = 0;
  for (int i = 0; i < 6; ++i) {
    answer += 7;
  }
  printf("Hello from the owner's firmware! The answer is %d.\n", answer);
  printf("That took %lu clocks.\n", (unsigned long)cairn_time());

  cairn_boot_t boot;
  if (cairn_read_boot(kBootStageSecond, &boot)) {
    printf("This is security version %" PRIu32 ", from slot %c.\n", boot.security_version,
           "AB"[boot.record.slot]);
  }
  return 0;
}
