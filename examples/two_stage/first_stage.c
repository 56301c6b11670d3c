// The gate opens whatever range running code asks for, so that code must know that the range can
// be trusted. This second stage is inside the image's signed region. One that is not, such as an
// owner's image, has to be verified first.
#include "examples/two_stage/stages.h"
#include "rom/drivers/control.h"
#include "rom/drivers/regs/gate.h"

extern const char second_stage_start[];
extern const char second_stage_end[];

// The gate takes physical addresses.
static uint32_t physical(const void *in_window) {
  const slot_t slot = control_window() == control_window_for(kSlotB) ? kSlotB : kSlotA;
  return flash_address(slot, (uint32_t)in_window - kWindowBase);
}

static void open_gate(const void *start, const void *end) {
  bus_write(kGateBase + offsetof(gate_t, NEXT_START), physical(start));
  bus_write(kGateBase + offsetof(gate_t, NEXT_END), physical(end));
}

// Entries 0 and 1 are free, and come before the one that makes the window read-only.
static void open_epmp(const void *start, const void *end) {
  const uint32_t locked_range_read_execute = 0x8d;
  __asm__ volatile("csrw pmpaddr0, %0" : : "r"((uint32_t)start >> 2));
  __asm__ volatile("csrw pmpaddr1, %0" : : "r"((uint32_t)end >> 2));
  __asm__ volatile("csrs pmpcfg0, %0" : : "r"(locked_range_read_execute << 8));
}

void first_stage(void) {
  print("First stage\r\n");
  open_gate(second_stage_start, second_stage_end);
  open_epmp(second_stage_start, second_stage_end);
  second_stage();
}
