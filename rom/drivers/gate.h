// The execution gate. It has one try, and it makes its own decision from the two words.
#ifndef CAIRN_ROM_DRIVERS_GATE_H_
#define CAIRN_ROM_DRIVERS_GATE_H_

#include <stdbool.h>
#include <stddef.h>

#include "rom/base/magic.h"
#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/gate.h"

// Inline, so that the words stay in registers.
static inline __attribute__((always_inline)) void gate_try(uint32_t classical_word,
                                                           uint32_t spx_word) {
  bus_write(kGateBase + offsetof(gate_t, CLASSICAL_WORD), classical_word);
  bus_write(kGateBase + offsetof(gate_t, SPX_WORD), spx_word);
}

// Physical addresses, from the manifest that the gate saw hashed. Zero until a good try.
static inline __attribute__((always_inline)) uint32_t gate_code_start(void) {
  return bus_read(kGateBase + offsetof(gate_t, ACCEPTED_START));
}
static inline __attribute__((always_inline)) uint32_t gate_code_end(void) {
  return bus_read(kGateBase + offsetof(gate_t, ACCEPTED_END));
}
static inline __attribute__((always_inline)) uint32_t gate_entry_point(void) {
  return bus_read(kGateBase + offsetof(gate_t, ACCEPTED_ENTRY));
}

static inline __attribute__((always_inline)) bool gate_is_translated(void) {
  return bus_read(kGateBase + offsetof(gate_t, ACCEPTED_TRANSLATION)) == kHardenedTrue;
}

// For a later stage. Inline, because the monitor allows no return from a call that it did not see.
static inline __attribute__((always_inline)) void gate_rearm(void) {
  bus_write(kGateBase + offsetof(gate_t, REARM), 0);
}

#endif  // CAIRN_ROM_DRIVERS_GATE_H_
