#include "rom/drivers/epmp.h"

#include "rom/base/stage.h"

#define CSR_WRITE(name, value) __asm__ volatile("csrw " #name ", %0" : : "r"(value))

#define CSR_READ(name)                                  \
  ({                                                    \
    uint32_t value_;                                    \
    __asm__ volatile("csrr %0, " #name : "=r"(value_)); \
    value_;                                             \
  })

// An entry's byte of pmpcfg.
enum {
  kRead = 0x01,
  kWrite = 0x02,
  kExecute = 0x04,
  kLockedRange = 0x88,  // from the entry before, up to this one
  kLockedBlock = 0x98,  // a naturally aligned power of two
};

enum {
  kDevicesStart = 0x40000000,
  kDevicesEnd = 0x50000000,
  // mseccfg: deny what no entry matches, and let the next stage replace locked entries.
  kDenyByDefault = 0x2,
  kLockBypass = 0x4,
};

static uint32_t block(uint32_t base, uint32_t bytes) { return (base | (bytes / 2 - 1)) >> 2; }

// Entry 4 is the code, 5 is flash and 6 is the window.
static inline __attribute__((always_inline)) uint32_t entries_4_to_7(bool window) {
  return (kLockedRange | kRead | kExecute) | (kLockedBlock | kRead) << 8 |
         (window ? (kLockedBlock | kRead) << 16 : 0);
}

// From a second stage's linker script: its code and its constants.
extern const char stage_start[];
extern const char stage_end[];

// Entries 0 and 1 are a second stage, and 2 is the ROM.
static inline __attribute__((always_inline)) uint32_t entries_0_to_3(void) {
  return (stage_is_second() ? (kLockedRange | kRead | kExecute) << 8 : 0) |
         (kLockedBlock | kRead | kExecute) << 16;
}

#ifdef CAIRN_SECOND_STAGE
void epmp_move_stage(void) {
  CSR_WRITE(pmpaddr0, (uint32_t)stage_start >> 2);
  CSR_WRITE(pmpaddr1, (uint32_t)stage_end >> 2);
  CSR_WRITE(pmpcfg0, entries_0_to_3());
}
#endif

void epmp_allow_code(uint32_t start, uint32_t end, bool window) {
  CSR_WRITE(pmpaddr3, start >> 2);
  CSR_WRITE(pmpaddr4, end >> 2);
  CSR_WRITE(pmpaddr6, block(stage_window_base(), kSlotSizeBytes));
  CSR_WRITE(pmpcfg1, entries_4_to_7(window));
}

uint32_t epmp_differs(uint32_t start, uint32_t end, bool window) {
  uint32_t difference = CSR_READ(pmpcfg0) ^ entries_0_to_3();
  difference |= CSR_READ(mseccfg) ^ (kDenyByDefault | kLockBypass);
  difference |= CSR_READ(pmpcfg1) ^ entries_4_to_7(window);
  difference |= CSR_READ(pmpcfg2) ^ (uint32_t)(kLockedRange | kRead | kWrite) << 24;
  difference |= CSR_READ(pmpcfg3) ^ (uint32_t)(kLockedBlock | kRead | kWrite) << 24;
  difference |= CSR_READ(pmpaddr2) ^ block(kRomBase, kRomSizeBytes);
  difference |= CSR_READ(pmpaddr3) ^ start >> 2;
  difference |= CSR_READ(pmpaddr4) ^ end >> 2;
  difference |= CSR_READ(pmpaddr5) ^ block(kFlashBase, kFlashSizeBytes);
  difference |= CSR_READ(pmpaddr6) ^ block(stage_window_base(), kSlotSizeBytes);
  difference |= CSR_READ(pmpaddr10) ^ kDevicesStart >> 2;
  difference |= CSR_READ(pmpaddr11) ^ kDevicesEnd >> 2;
  difference |= CSR_READ(pmpaddr15) ^ block(kSramBase, kSramSizeBytes);
  if (stage_is_second()) {
    difference |= CSR_READ(pmpaddr0) ^ (uint32_t)stage_start >> 2;
    difference |= CSR_READ(pmpaddr1) ^ (uint32_t)stage_end >> 2;
  }
  return difference;
}
