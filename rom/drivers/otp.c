#include "rom/drivers/otp.h"

#include "rom/base/hardened.h"
#include "rom/base/magic.h"

uint32_t otp_life_cycle(void) {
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

// SEC_CM: SPX_ENABLE.TRANSFORM
// The off word is the SLH-DSA success word, so the ROM must not hold it to compare with.
// Multiplying by an odd number loses nothing, so the products are compared instead.
uint32_t otp_spx_required(void) {
  const uint32_t factor = 0x6d2b79f5;
  return launder(otp_word(offsetof(otp_t, SPX_ENABLE)) * factor) ^ (kSpxSuccess * factor);
}
