#include "rom/base/otp_layout.h"

// The text "Cairn RSA-3072 key by SHA256". It takes the place of the top 224 bits of an ECDSA
// key's x, where no key that anyone can sign with will have it.
const uint32_t kOtpRsaTag[kOtpRsaTagWords] = {
    0x72696143, 0x5352206e, 0x30332d41, 0x6b203237, 0x62207965, 0x48532079, 0x36353241,
};
