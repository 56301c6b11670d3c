#include "rom/boot/main.h"

#include "rom/boot/boot.h"
#include "rom/boot/console.h"
#include "rom/boot/handoff.h"
#include "rom/boot/shutdown.h"

static rom_error_t boot(void) {
  TRY(boot_decide());
  return handoff();
}

void rom_main(void) {
  console_banner();
  rom_shutdown(boot());
}
