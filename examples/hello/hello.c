// The smallest useful firmware: it prints a line and reports success.
#include <stdint.h>

#include "rom/base/memory_map.h"
#include "rom/drivers/regs/control.h"
#include "rom/drivers/regs/uart.h"

static void print(const char *text) {
  volatile uart_t *const uart = (volatile uart_t *)kUartBase;
  for (; *text != '\0'; ++text) {
    uart->TX = (uint8_t)*text;
  }
}

// Stops the core. Zero is success.
static void report(uint32_t status) {
  volatile control_t *const control = (volatile control_t *)kControlBase;
  control->EXIT = status;
}

int main(void) {
  print("Hello from signed firmware!\r\n");
  report(0);
  return 0;
}
