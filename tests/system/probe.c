// Firmware for suite/handoff.rs. It tries what its manifest's version_minor names, and exits with
// what it found unless that traps.
#include <stddef.h>
#include <stdint.h>

#include "rom/base/manifest.h"
#include "rom/drivers/control.h"
#include "rom/drivers/regs/gate.h"

enum attempt {
  kFindSelf,
  kReadOwnManifest,
  kRunData,
  kRunSram,
  kRunPhysicalCopy,
  kRunDataWithGateOnly,
  kRunDataWithEpmpOnly,
  kRunDataWithBoth,
  kWriteFlash,
  kReadUnmapped,
  kReadWindow,
  kBreak,
  kReturn,
  kUseBlankSram,
};

static uint32_t run(uint32_t address) { return ((uint32_t (*)(void))address)(); }

static void open_gate(uint32_t address) {
  bus_write(kGateBase + offsetof(gate_t, NEXT_START), address);
  bus_write(kGateBase + offsetof(gate_t, NEXT_END), address + 4);
}

// Entry 0, as one locked, executable word.
static void open_epmp(uint32_t address) {
  __asm__ volatile("csrw pmpaddr0, %0; csrs pmpcfg0, %1" : : "r"(address >> 2), "r"(0x95));
}

// `base` is where the image appears. The test puts a function just after the code.
static uint32_t make_attempt(uint32_t attempt, uint32_t base) {
  const uint32_t data = base + bus_read(base + offsetof(manifest_t, code_end));
  switch (attempt) {
    case kReadOwnManifest:
      return bus_read(base + offsetof(manifest_t, version_major));
    case kRunData:
      return run(data);
    case kRunSram:
      bus_write(kSramBase, bus_read(data));
      return run(kSramBase);
    case kRunPhysicalCopy:
      return run(kFlashBase + kManifestSizeBytes);
    case kRunDataWithGateOnly:
      open_gate(data);
      return run(data);
    case kRunDataWithEpmpOnly:
      open_epmp(data);
      return run(data);
    case kRunDataWithBoth:
      open_gate(data);
      open_epmp(data);
      return run(data);
    case kWriteFlash:
      bus_write(data, 0);
      return 0;
    case kReadUnmapped:
      return bus_read(0x60000000);
    case kReadWindow:
      return bus_read(kWindowBase);
    case kUseBlankSram: {
      // Far from anything that the ROM wrote.
      const uint32_t word = kSramBase + (kSramSizeBytes / 2);
      const uint32_t blank = bus_read(word);
      *(volatile uint8_t *)(word + 1) = (blank >> 8) ^ 0x5a;
      *(volatile uint16_t *)(word + 2) = (blank >> 16) ^ 0x1234;
      return bus_read(word) ^ blank;
    }
    case kBreak:
      __builtin_trap();
    default:
      return base;
  }
}

// It keeps the ROM's stack, and has no data, so it runs at any address.
__attribute__((section(".text.start"))) void probe(void);
void probe(void) {
  uint32_t pc = 0;
  __asm__("auipc %0, 0" : "=r"(pc));
  const uint32_t base = pc & ~(kSlotSizeBytes - 1U);
  const uint32_t attempt = bus_read(base + offsetof(manifest_t, version_minor));
  if (attempt != kReturn) {
    bus_write(kControlBase + offsetof(control_t, EXIT), make_attempt(attempt, base));
  }
}
