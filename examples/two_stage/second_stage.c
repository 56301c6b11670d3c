#include "examples/two_stage/stages.h"
#include "rom/drivers/regs/control.h"

void second_stage(void) {
  print("Second stage\r\n");
  bus_write(kControlBase + offsetof(control_t, EXIT), 0);
}
