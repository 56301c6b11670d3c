// The execution gate. It has one try, and it makes its own decision from the two words.
#ifndef CAIRN_ROM_DRIVERS_GATE_H_
#define CAIRN_ROM_DRIVERS_GATE_H_

#include <stddef.h>

#include "rom/base/hardened.h"
#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/gate.h"

// Inline, so that the words stay in registers.
static inline __attribute__((always_inline)) void gate_try(uint32_t classical_word,
                                                           uint32_t spx_word, twin_t code_start,
                                                           twin_t code_end) {
  bus_write(kGateBase + offsetof(gate_t, CODE_START[0]), code_start.first);
  bus_write(kGateBase + offsetof(gate_t, CODE_START[1]), code_start.second);
  bus_write(kGateBase + offsetof(gate_t, CODE_END[0]), code_end.first);
  bus_write(kGateBase + offsetof(gate_t, CODE_END[1]), code_end.second);
  bus_write(kGateBase + offsetof(gate_t, CLASSICAL_WORD), classical_word);
  bus_write(kGateBase + offsetof(gate_t, SPX_WORD), spx_word);
}

#endif  // CAIRN_ROM_DRIVERS_GATE_H_
