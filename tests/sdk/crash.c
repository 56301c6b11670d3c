// Firmware to debug. It ends by a store to flash, three calls down.
#include <stdint.h>

static volatile uint32_t count = 40;

static uint32_t twice(uint32_t value) { return 2 * value; }

static void spoil(volatile uint32_t *target) { *target = count; }

static void approach(uint32_t address) { spoil((volatile uint32_t *)address); }

int main(void) {
  count += 2;
  count = twice(count);
  approach(0x20000000 + count);
  return 0;
}
