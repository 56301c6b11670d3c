#include "rom/boot/console.h"

#include "rom/drivers/otp.h"
#include "rom/drivers/uart.h"

// 0.1.0, as a byte of major, a byte of minor and two of patch.
enum { kRomVersion = 0x00010000 };

// Creator, product and revision. No creator or product number has been assigned to Cairn.
static const uint32_t kBanner[] = {
    CHARS('O', 'p', 'e', 'n'), CHARS('T', 'i', 't', 'a'), CHARS('n', ':', '0', '0'),
    CHARS('0', '0', '-', '0'), CHARS('0', '0', '0', '-'), CHARS('0', '1', '\r', '\n'),
};

static uint32_t redact(rom_error_t fault) {
  const uint32_t life_cycle = otp_life_cycle();
  if (life_cycle == kLifeCycleTest || life_cycle == kLifeCycleRma) {
    return fault;
  }
  switch (life_cycle != 0 ? otp_word(kOtpErrorReporting) : kReportNothing) {
    case kReportFull:
      return fault;
    case kReportModule:
      return fault & 0x00ffffff;
    case kReportStatus:
      return fault & 0x000000ff;
    default:
      return kErrorRedacted;
  }
}

static void print_line(uint32_t label, uint32_t value) {
  uart_print(label);
  uart_print_hex(value);
  uart_print(CHARS('\r', '\n', 0, 0));
}

void console_banner(void) {
  for (uint32_t i = 0; i < COUNT_OF(kBanner); ++i) {
    uart_print(kBanner[i]);
  }
}

void console_fault(rom_error_t fault) {
  print_line(CHARS('B', 'F', 'V', ':'), redact(fault));
  print_line(CHARS('L', 'C', 'V', ':'), otp_raw_life_cycle());
  print_line(CHARS('V', 'E', 'R', ':'), kRomVersion);
}
