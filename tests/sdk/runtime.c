// Prints what the start-up code and the SDK's drivers have done.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cairn.h"

static volatile int initialised = 5;
static volatile int cleared[64];
static _Thread_local volatile int own = 6;
static volatile int constructed;
static volatile int ticks;

__attribute__((constructor)) static void construct(void) { constructed = 7; }

__attribute__((interrupt)) void cairn_on_timer_interrupt(void) {
  ++ticks;
  cairn_timer_interrupt_at(UINT64_MAX);
}

int main(void) {
  const int was_clear = errno == 0 && cleared[0] == 0 && cleared[63] == 0;
  errno = 0;
  (void)strtol("99999999999", NULL, 10);
  const int has_errno = errno == ERANGE;

  cairn_timer_start();
  cairn_timer_interrupt_at(cairn_time() + 2000);
  cairn_interrupts_enable(kCairnTimerInterrupt);
  __asm__ volatile("wfi");

  char *line = malloc(16);
  const int has_line = line != NULL && fgets(line, 16, stdin) != NULL && strcmp(line, "hi\n") == 0;
  free(line);
  printf("%d %d %d %d %d %d %d\n", was_clear, has_errno, has_line, initialised, own, constructed,
         ticks);
  return 0;
}
