#include "examples/bootloader/board.h"

#include <stddef.h>

#include "monocypher-ed25519.h"

typedef struct uart {
  uint32_t is_ready;
  uint32_t data;
} uart_t;

extern volatile uart_t uart;

// There is no C library, and the compiler calls this to clear an array.
void *memset(void *start, int value, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    ((uint8_t *)start)[i] = (uint8_t)value;
  }
  return start;
}

void print(const char *text) {
  for (; *text != 0; ++text) {
    while (!uart.is_ready) {
    }
    uart.data = (uint8_t)*text;
  }
}

int check_signature(void) {
  return crypto_ed25519_check(image.signature, public_key, image.firmware, sizeof(image.firmware));
}
