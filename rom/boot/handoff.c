#include "rom/boot/handoff.h"

#include "rom/base/magic.h"
#include "rom/drivers/control.h"
#include "rom/drivers/epmp.h"
#include "rom/drivers/gate.h"

// The ROM's checksum is behind it by now, so the mapping and its read-back may share no code.
#define UNSHARED inline __attribute__((always_inline))

static UNSHARED bool is_translated(const entry_t *entry) {
  return entry->address_translation == kHardenedTrue;
}

static UNSHARED uint32_t window_setting(const entry_t *entry) {
  return is_translated(entry) ? control_window_for(entry->slot) : 0;
}

// Where the code will see a physical address.
static UNSHARED uint32_t run_address(const entry_t *entry, uint32_t physical) {
  return is_translated(entry) ? kWindowBase + (physical - flash_address(entry->slot, 0)) : physical;
}

static __attribute__((noinline)) void map_code(const entry_t *entry) {
  control_set_window(window_setting(entry));
  epmp_allow_code(run_address(entry, gate_code_start()), run_address(entry, gate_code_end()),
                  is_translated(entry));
}

// SEC_CM: HANDOFF.READBACK
static __attribute__((noinline)) uint32_t mapping_differs(const entry_t *entry) {
  const uint32_t difference =
      epmp_differs(run_address(entry, gate_code_start()), run_address(entry, gate_code_end()),
                   is_translated(entry));
  return difference | (control_window() ^ window_setting(entry));
}

rom_error_t handoff(const entry_t entry[kCopies]) {
  control_phase(kPhaseHandOff);
  map_code(&entry[0]);
  REQUIRE(mapping_differs(&entry[1]) == 0, kErrorEpmpMismatch);
  // The ROM's one indirect call. The gate grants no other first instruction.
  ((void (*)(void))run_address(&entry[0], gate_entry_point()))();
  return kErrorStageReturned;
}
