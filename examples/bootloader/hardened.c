// One skip can spoil a check or its branch, so there are two of each.
#include "examples/bootloader/board.h"

void boot(void) {
  print("checking\n");
  if (check_signature() != 0) {
    refuse();
  }
  if (check_signature() != 0) {
    refuse();
  }
  start_firmware();
}
