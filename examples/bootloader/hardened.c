// One skip can spoil a check or its branch, so there are two of each.
#include "examples/bootloader/board.h"

// From the linker script.
extern uint8_t firmware_in_ram[];

// A skipped save of a return address leaves an old word of the stack in its place, and the library
// keeps pointers to the image there. So this board cannot execute flash, and runs a copy.
static _Noreturn void start_copy(void) {
  for (uint32_t i = 0; i < sizeof(image.firmware); ++i) {
    firmware_in_ram[i] = image.firmware[i];
  }
  __asm__ volatile("fence.i; jr %0" : : "r"(firmware_in_ram) : "memory");
  __builtin_unreachable();
}

void boot(void) {
  print("checking\n");
  if (check_signature() != 0) {
    refuse();
  }
  if (check_signature() != 0) {
    refuse();
  }
  start_copy();
}
