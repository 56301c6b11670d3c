#include "cairn.h"

#include "rom/base/manifest.h"

// It gives up in the end, since the transmitter may be off.
static void wait_until_sent(void) {
  for (uint32_t tries = 1 << 16; tries != 0; --tries) {
    if (CAIRN_UART->STATUS & OT_UART__STATUS__TXIDLE_bm) {
      return;
    }
  }
}

void cairn_exit(uint32_t status) {
  for (;;) {
    CAIRN_CONTROL->EXIT = status;
  }
}

bool cairn_read_boot(boot_stage_t stage, cairn_boot_t *boot) {
  const boot_record_t *records = (const boot_record_t *)kSramBase;
  if (stage >= kBootStages || records[stage].magic != kBootRecordMagic ||
      records[stage].manifest != ~records[stage].manifest_inverse) {
    return false;
  }
  const manifest_t *manifest = (const manifest_t *)records[stage].manifest;
  boot->record = records[stage];
  boot->security_version = manifest->security_version;
  boot->version_major = manifest->version_major;
  boot->version_minor = manifest->version_minor;
  return true;
}

void cairn_console_open(uint32_t nco) {
  wait_until_sent();
  CAIRN_UART->CTRL = nco << OT_UART__CTRL__NCO_bp | OT_UART__CTRL__TX_bm | OT_UART__CTRL__RX_bm;
}

void cairn_putc(char byte) {
  while (CAIRN_UART->STATUS & OT_UART__STATUS__TXFULL_bm) {
  }
  CAIRN_UART->WDATA = (uint8_t)byte;
}

int cairn_poll(void) {
  return CAIRN_UART->STATUS & OT_UART__STATUS__RXEMPTY_bm ? -1 : (int)CAIRN_UART->RDATA;
}

void cairn_timer_start(void) {
  CAIRN_TIMER->INTR_ENABLE0 = RV_TIMER__INTR_ENABLE0__IE_bm;
  CAIRN_TIMER->CTRL = RV_TIMER__CTRL__ACTIVE_bm;
}

uint64_t cairn_time(void) {
  for (;;) {
    const uint32_t upper = CAIRN_TIMER->TIMER_V_UPPER0;
    const uint32_t lower = CAIRN_TIMER->TIMER_V_LOWER0;
    if (upper == CAIRN_TIMER->TIMER_V_UPPER0) {
      return (uint64_t)upper << 32 | lower;
    }
  }
}

void cairn_timer_interrupt_at(uint64_t time) {
  // In this order the value is never less than both the old one and the new.
  CAIRN_TIMER->COMPARE_LOWER0_0 = UINT32_MAX;
  CAIRN_TIMER->COMPARE_UPPER0_0 = (uint32_t)(time >> 32);
  CAIRN_TIMER->COMPARE_LOWER0_0 = (uint32_t)time;
}

void cairn_plic_enable(uint32_t source, uint32_t priority) {
  CAIRN_PLIC->PRIO.mem[source] = priority;
  CAIRN_PLIC->IE0.mem[source / 32] |= 1U << (source % 32);
}

void cairn_interrupts_enable(uint32_t interrupts) {
  __asm__ volatile("csrs mie, %0; csrsi mstatus, 8" : : "r"(interrupts) : "memory");
}

static void print_text(const char *text) {
  for (; *text != '\0'; ++text) {
    wait_until_sent();
    CAIRN_UART->WDATA = (uint8_t)*text;
  }
}

static void print_register(const char *name, uint32_t value) {
  char digits[9] = {0};
  for (int i = 7; i >= 0; --i, value >>= 4) {
    digits[i] = "0123456789abcdef"[value & 15];
  }
  print_text(name);
  print_text(digits);
}

// From start.S, on a new stack. The fault is the one that the ROM's handler gives.
void cairn_report_trap(uint32_t mcause, uint32_t mepc, uint32_t mtval, uint32_t ra, uint32_t sp);
void cairn_report_trap(uint32_t mcause, uint32_t mepc, uint32_t mtval, uint32_t ra, uint32_t sp) {
  print_register("\r\ntrap: mcause=", mcause);
  print_register(" mepc=", mepc);
  print_register(" mtval=", mtval);
  print_register(" ra=", ra);
  print_register(" sp=", sp);
  print_text("\r\n");
  CAIRN_CONTROL->HALT = kErrorTrap | (mcause & 0x80000000) | (mcause & 0x7f) << 24;
}
