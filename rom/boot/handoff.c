#include "rom/boot/handoff.h"

#include "rom/base/hardened.h"
#include "rom/base/stage.h"
#include "rom/drivers/control.h"
#include "rom/drivers/epmp.h"
#include "rom/drivers/gate.h"

// The mapping and its read-back share no argument, and each asks the gate for itself. They share no
// code either, since the ROM's checksum is behind them.

static UNSHARED slot_t accepted_slot(void) {
  return (gate_code_start() - kFlashBase) / kSlotSizeBytes;
}

static UNSHARED uint32_t window_setting(void) {
  const uint32_t next = gate_is_translated() ? control_window_for(accepted_slot()) : 0;
  return stage_is_second() ? control_with_owner_window(next) : next;
}

// Where the code will see a physical address.
static UNSHARED uint32_t run_address(uint32_t physical) {
  return gate_is_translated() ? stage_window_base() + (physical - flash_address(accepted_slot(), 0))
                              : physical;
}

static __attribute__((noinline)) void map_code(void) {
  control_set_window(window_setting());
  epmp_allow_code(run_address(gate_code_start()), run_address(gate_code_end()),
                  gate_is_translated());
}

// SEC_CM: HANDOFF.READBACK
static __attribute__((noinline)) uint32_t mapping_differs(void) {
  const uint32_t difference = epmp_differs(run_address(gate_code_start()),
                                           run_address(gate_code_end()), gate_is_translated());
  return difference | (control_window() ^ window_setting());
}

rom_error_t handoff(void) {
  control_phase(kPhaseHandOff);
  map_code();
  REQUIRE(mapping_differs() == 0, kErrorEpmpMismatch);
  // SEC_CM: HANDOFF.READBACK.REDUNDANT
  // One glitch may spoil the mapping, and a second one its read-back.
  REQUIRE(mapping_differs() == 0, kErrorEpmpMismatch);
  // The ROM's one indirect call. The gate grants no other first instruction.
  ((void (*)(void))run_address(gate_entry_point()))();
  return kErrorStageReturned;
}
