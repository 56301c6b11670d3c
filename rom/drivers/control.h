// Progress codes, halting and address translation.
#ifndef CAIRN_ROM_DRIVERS_CONTROL_H_
#define CAIRN_ROM_DRIVERS_CONTROL_H_

#include <stddef.h>

#include "rom/base/error.h"
#include "rom/base/phase.h"
#include "rom/drivers/flash.h"
#include "rom/drivers/regs/control.h"

static inline void control_phase(boot_phase_t phase) {
  bus_write(kControlBase + offsetof(control_t, PHASE), phase);
}

// Shuts the gate and stops the core.
static inline void control_halt(rom_error_t fault) {
  bus_write(kControlBase + offsetof(control_t, HALT), fault);
}

// The window setting that shows `slot`. Zero shows nothing.
static inline uint32_t control_window_for(slot_t slot) {
  return CONTROL__WINDOW__ENABLE_bm | slot << CONTROL__WINDOW__SLOT_bp;
}

static inline void control_set_window(uint32_t window) {
  bus_write(kControlBase + offsetof(control_t, WINDOW), window);
}

static inline uint32_t control_window(void) {
  return bus_read(kControlBase + offsetof(control_t, WINDOW));
}

// The setting that keeps the first window, and makes the owner's what `window` would make that.
static inline __attribute__((always_inline)) uint32_t control_with_owner_window(uint32_t window) {
  const uint32_t first = CONTROL__WINDOW__ENABLE_bm | CONTROL__WINDOW__SLOT_bm;
  return (control_window() & first) | window << CONTROL__WINDOW__OWNER_ENABLE_bp;
}

#endif  // CAIRN_ROM_DRIVERS_CONTROL_H_
