#include "rom/boot/handoff.h"

#include "rom/base/magic.h"
#include "rom/drivers/control.h"
#include "rom/drivers/epmp.h"

static bool is_translated(const entry_t *entry) {
  return entry->address_translation == kHardenedTrue;
}

static uint32_t window_setting(const entry_t *entry) {
  return is_translated(entry) ? control_window_for(entry->slot) : 0;
}

// Where the code will see `offset`.
static uint32_t run_address(const entry_t *entry, uint32_t offset) {
  return is_translated(entry) ? kWindowBase + offset : flash_address(entry->slot, offset);
}

static __attribute__((noinline)) void map_code(const entry_t *entry) {
  control_set_window(window_setting(entry));
  epmp_allow_code(run_address(entry, entry->code_start), run_address(entry, entry->code_end),
                  is_translated(entry));
}

static __attribute__((noinline)) uint32_t mapping_differs(const entry_t *entry) {
  return (control_window() ^ window_setting(entry)) |
         epmp_differs(run_address(entry, entry->code_start), run_address(entry, entry->code_end),
                      is_translated(entry));
}

rom_error_t handoff(const entry_t entry[kCopies]) {
  control_phase(kPhaseHandOff);
  // SEC_CM: HANDOFF.READBACK
  map_code(&entry[0]);
  const twin_t target = TWICE(run_address(&entry[copy], entry[copy].entry_point));
  if (mapping_differs(&entry[1]) != 0 || target.first != target.second) {
    return kErrorEpmpMismatch;
  }
  // The ROM's one indirect call.
  ((void (*)(void))target.first)();
  return kErrorStageReturned;
}
