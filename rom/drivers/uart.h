// The console.
#ifndef CAIRN_ROM_DRIVERS_UART_H_
#define CAIRN_ROM_DRIVERS_UART_H_

#include <stdint.h>

// Text travels four characters to a word, since the ROM never reads a byte.
#define CHARS(a, b, c, d) \
  ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

// Prints up to the first zero character.
void uart_print(uint32_t chars);

void uart_print_hex(uint32_t value);

#endif  // CAIRN_ROM_DRIVERS_UART_H_
