// The usual way: one check and one branch.
#include "examples/bootloader/board.h"

void boot(void) {
  print("checking\n");
  if (check_signature() != 0) {
    refuse();
  }
  start_firmware();
}
