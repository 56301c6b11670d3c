// Joins picolibc's standard streams to the console, and its exit to the control block.
#include <stdio.h>
#include <unistd.h>

#include "cairn.h"

static int put(char byte, FILE *stream) {
  (void)stream;
  if (byte == '\n') {
    cairn_putc('\r');
  }
  cairn_putc(byte);
  return (unsigned char)byte;
}

static int get(FILE *stream) {
  (void)stream;
  if (!(CAIRN_UART->CTRL & OT_UART__CTRL__RX_bm)) {
    cairn_console_open(CAIRN_FASTEST_NCO);
  }
  int byte = -1;
  while (byte < 0) {
    byte = cairn_poll();
  }
  return byte;
}

// NOLINTNEXTLINE(cert-fio38-c,misc-non-copyable-objects): picolibc has its user define the stream.
static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);

// Link-time optimisation runs before the linker has seen which of these picolibc needs.
__attribute__((used)) FILE *const stdin = &console;
__attribute__((used)) FILE *const stdout = &console;
__attribute__((used)) FILE *const stderr = &console;

void _exit(int status) { cairn_exit((uint32_t)status); }

// What abort and a failed assert come to. A debugger stops here.
int kill(pid_t process, int signal);
int kill(pid_t process, int signal) {
  (void)process;
  (void)signal;
  __builtin_trap();
}

pid_t getpid(void) { return 1; }
