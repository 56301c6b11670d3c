// OTP and the life-cycle state.
#ifndef CAIRN_ROM_DRIVERS_OTP_H_
#define CAIRN_ROM_DRIVERS_OTP_H_

#include "rom/base/hardened.h"
#include "rom/base/memory_map.h"
#include "rom/base/otp_layout.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/regs/otp.h"

static inline uint32_t otp_word(uint32_t address) { return bus_read(kOtpBase + address); }

static inline void otp_read(uint32_t address, uint32_t *words, uint32_t count) {
  bus_read_words(kOtpBase + address, words, count);
}

static inline uint32_t otp_raw_life_cycle(void) { return otp_word(offsetof(otp_t, LIFE_CYCLE)); }

// The life cycle as a usage constraint names it, or zero for a state that may not boot.
static UNSHARED uint32_t otp_life_cycle(void) {
  const uint32_t raw = otp_raw_life_cycle();
  for (uint32_t factor = 1; factor < 16; factor += 2) {
    if (raw == factor * kRawTestUnlocked0) {
      return kLifeCycleTest;
    }
  }
  switch (raw) {
    case kRawDev:
      return kLifeCycleDev;
    case kRawProd:
      return kLifeCycleProd;
    case kRawProdEnd:
      return kLifeCycleProdEnd;
    case kRawRma:
      return kLifeCycleRma;
    default:
      return 0;
  }
}

// Zero if, and only if, SLH-DSA is off.
uint32_t otp_spx_required(void);

#endif  // CAIRN_ROM_DRIVERS_OTP_H_
