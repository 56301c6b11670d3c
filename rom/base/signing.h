// What only the signing build of the chip has. The ROM uses none of it.
#ifndef CAIRN_ROM_BASE_SIGNING_H_
#define CAIRN_ROM_BASE_SIGNING_H_

enum signing_layout {
  kSignBase = 0x41140000,

  // In OTP. The core reads zeros here, and a secret of all zeros is none.
  kOtpSecret = 0x760,
  kOtpSecretBytes = 32,
};

#endif  // CAIRN_ROM_BASE_SIGNING_H_
