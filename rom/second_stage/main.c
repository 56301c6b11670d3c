// A second stage: the ROM's own decision and hand-off, for the owner's image.
#include "rom/boot/boot.h"
#include "rom/boot/handoff.h"
#include "rom/boot/shutdown.h"
#include "rom/drivers/epmp.h"
#include "rom/drivers/gate.h"

static rom_error_t boot(void) {
  epmp_move_stage();
  TRY(boot_decide());
  return handoff();
}

static __attribute__((noinline)) _Noreturn void run(void) { rom_shutdown(boot()); }

// The guards are off until the gate is armed again, so nothing comes before that. It goes on using
// the ROM's stack and trap handler.
__attribute__((naked, section(".text.start"))) void second_stage(void);
void second_stage(void) {
  __asm__ volatile(
      "lui t0, %%hi(%0)\n"
      "sw zero, %%lo(%0)(t0)\n"
      "j %1"
      :
      : "i"(kGateBase + offsetof(gate_t, REARM)), "i"(run));
}
