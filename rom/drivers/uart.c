#include "rom/drivers/uart.h"

#include <stddef.h>

#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/uart.h"

void uart_print(uint32_t chars) {
  for (; chars != 0; chars >>= 8) {
    bus_write(kUartBase + offsetof(uart_t, TX), chars & UART__TX__BYTE_bm);
  }
}

void uart_print_hex(uint32_t value) {
  for (uint32_t i = 0; i < 8; ++i, value <<= 4) {
    const uint32_t digit = value >> 28;
    uart_print(digit < 10 ? '0' + digit : 'a' + digit - 10);
  }
}
