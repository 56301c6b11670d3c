#include "rom/drivers/otp.h"

#include "rom/base/hardened.h"
#include "rom/base/magic.h"

// SEC_CM: SPX_ENABLE.TRANSFORM
// The off word is the SLH-DSA success word, so the ROM must not hold it to compare with.
// Multiplying by an odd number loses nothing, so the products are compared instead.
uint32_t otp_spx_required(void) {
  const uint32_t factor = 0x6d2b79f5;
  return launder(otp_word(offsetof(otp_t, SPX_ENABLE)) * factor) ^ (kSpxSuccess * factor);
}
