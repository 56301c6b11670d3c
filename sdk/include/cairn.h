// What firmware needs of a Cairn chip. The registers are described in cairn.svd.
#ifndef CAIRN_H_
#define CAIRN_H_

#include <stdbool.h>
#include <stdint.h>

#include "rom/base/boot_record.h"
#include "rom/base/error.h"
#include "rom/base/memory_map.h"
#include "rom/drivers/regs/control.h"
#include "rom/drivers/regs/ot_uart.h"
#include "rom/drivers/regs/rv_plic.h"
#include "rom/drivers/regs/rv_timer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAIRN_UART ((volatile ot_uart_t *)kUartBase)
#define CAIRN_TIMER ((volatile rv_timer_t *)kTimerBase)
#define CAIRN_PLIC ((volatile rv_plic_t *)kPlicBase)
#define CAIRN_CONTROL ((volatile control_t *)kControlBase)

// Stops the core. Zero is success. Returning from main does the same.
__attribute__((noreturn)) void cairn_exit(uint32_t status);

// What one stage started, with the versions from that image's manifest.
typedef struct cairn_boot {
  boot_record_t record;
  uint32_t security_version;
  uint32_t version_major;
  uint32_t version_minor;
} cairn_boot_t;

// False if that stage started nothing, as when the firmware is itself the first stage, or if
// the record's two copies of the manifest's address differ.
bool cairn_read_boot(boot_stage_t stage, cairn_boot_t *boot);

// The console sends from reset. This sets its rate, and turns its receiver on.
void cairn_console_open(uint32_t nco);
#define CAIRN_NCO(baud, clock_hz) ((uint32_t)(((uint64_t)(baud) << 20) / (clock_hz)))
// A simulator follows any rate, and spends the fewest cycles on this one.
#define CAIRN_FASTEST_NCO (OT_UART__CTRL__NCO_bm >> OT_UART__CTRL__NCO_bp)

void cairn_putc(char byte);
// The next byte that has come, or -1.
int cairn_poll(void);

// The time counts clocks from this call, and the timer may interrupt.
void cairn_timer_start(void);
uint64_t cairn_time(void);
// Also clears the interrupt.
void cairn_timer_interrupt_at(uint64_t time);

// The PLIC's source for a bit of the UART's INTR_STATE, such as RX_WATERMARK.
#define CAIRN_UART_SOURCE(name) (OT_UART__INTR_STATE__##name##_bp + 1)
// Priorities are 1 to 3.
void cairn_plic_enable(uint32_t source, uint32_t priority);

// Bits of mie.
enum cairn_interrupt {
  kCairnSoftwareInterrupt = 1 << 3,
  kCairnTimerInterrupt = 1 << 7,
  kCairnExternalInterrupt = 1 << 11,
};

// Adds these to mie, and sets mstatus.MIE.
void cairn_interrupts_enable(uint32_t interrupts);

// The vector table jumps to these. Define one with __attribute__((interrupt)), or in assembly. Any
// that is not defined prints the trap and halts the chip.
void cairn_on_exception(void);
void cairn_on_software_interrupt(void);
void cairn_on_timer_interrupt(void);
void cairn_on_external_interrupt(void);

#ifdef __cplusplus
}
#endif

#endif  // CAIRN_H_
