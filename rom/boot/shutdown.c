#include "rom/boot/shutdown.h"

#include "rom/boot/console.h"
#include "rom/drivers/control.h"

void rom_shutdown(rom_error_t fault) {
  control_phase(kPhaseShutdown);
  console_fault(fault);
  for (;;) {
    control_halt(fault);
  }
}

void rom_trap(uint32_t mcause) {
  const uint32_t interrupt = mcause & 0x80000000;
  rom_shutdown((rom_error_t)(kErrorTrap | interrupt | (mcause & 0x7f) << 24));
}
