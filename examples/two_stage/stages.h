// An image of two stages. The first opens the gate and ePMP for the second, and starts it.
#ifndef CAIRN_EXAMPLES_TWO_STAGE_STAGES_H_
#define CAIRN_EXAMPLES_TWO_STAGE_STAGES_H_

#include <stddef.h>

#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/uart.h"

void first_stage(void);
void second_stage(void);

static inline void print(const char *text) {
  for (; *text != '\0'; ++text) {
    bus_write(kUartBase + offsetof(uart_t, TX), (uint8_t)*text);
  }
}

#endif  // CAIRN_EXAMPLES_TWO_STAGE_STAGES_H_
