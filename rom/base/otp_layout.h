// What the ROM reads from OTP, at the byte addresses of Earl Grey 1.0.0. Blank OTP is all zeros.
#ifndef CAIRN_ROM_BASE_OTP_LAYOUT_H_
#define CAIRN_ROM_BASE_OTP_LAYOUT_H_

#include "rom/base/layout.h"

enum otp_address {
  kOtpSpxEnable = 0x0e4,  // kSpxSuccess turns SLH-DSA off; any other value leaves it on
  kOtpManufStateCreator = 0x100,
  kOtpMinSecurityVersion = 0x10c,
  kOtpErrorReporting = 0x1b0,
  kOtpManufStateOwner = 0x3b8,
  kOtpKeyBlock = 0x478,
  kOtpKeyStates = 0x650,
  kOtpDeviceId = 0x678,
  kOtpLifeCycle = 0x7a8,       // a raw_life_cycle word
  kOtpRsaDisable = 0x7ac,      // Cairn's own: any set bit refuses RSA images, as Earl Grey does
  kOtpSpxDisable = 0x7b0,      // Cairn's own: bit i refuses row i of the table in spx_params.c
  kOtpRequireBinding = 0x7b4,  // Cairn's own: any set bit refuses an image that could be moved
  kOtpSizeBytes = 0x800,
};

enum otp_size {
  kOtpKeySlots = 4,
  kOtpSpxKeyWords = 8,
  kOtpRsaTagWords = 7,
};

// As the life-cycle register and the console show it.
enum raw_life_cycle {
  kRawTestUnlocked0 = 0x02108421,  // TEST_UNLOCKEDn is this times 2n + 1, for n up to 7
  kRawDev = 0x21084210,
  kRawProd = 0x2318c631,
  kRawProdEnd = 0x25294a52,
  kRawRma = 0x2739ce73,
};

// As a usage constraint names it.
enum life_cycle {
  kLifeCycleTest = 0xb2865fbb,
  kLifeCycleDev = 0x0b5a75e0,
  kLifeCycleProd = 0x65f2520f,
  kLifeCycleProdEnd = 0x91b9b68a,
  kLifeCycleRma = 0xcf8cfaab,
};

enum key_type {
  kKeyTypeTest = 0x3ff0c819,
  kKeyTypeDev = 0x7a01a471,
  kKeyTypeProd = 0x43a839ad,
};

// Each step only sets bits.
enum key_state {
  kKeyStateBlank = 0x00000000,
  kKeyStateProvisioned = 0xe8a16781,
  kKeyStateRevoked = 0xe9f57fa1,
};

// An SLH-DSA key's parameter set and domain. SHA2-128s and SHA2-128s-q20 have OpenTitan's words.
// Hamming distance 13.
enum spx_config {
  kSpxConfigSha2128sPure = 0x0142410e,
  kSpxConfigSha2128sPrehash = 0x4694e9cb,
  kSpxConfigSha2128fPure = 0x7b556842,
  kSpxConfigSha2128fPrehash = 0x89455269,
  kSpxConfigSha2192sPure = 0xd887fcd5,
  kSpxConfigSha2192sPrehash = 0xb463f678,
  kSpxConfigSha2192fPure = 0xf9caa3c6,
  kSpxConfigSha2192fPrehash = 0x2e7863c7,
  kSpxConfigSha2256sPure = 0x206f8b4d,
  kSpxConfigSha2256sPrehash = 0x8253f813,
  kSpxConfigSha2256fPure = 0x46eb704c,
  kSpxConfigSha2256fPrehash = 0x1aa3c702,
  kSpxConfigShake128sPure = 0x390caaa1,
  kSpxConfigShake128sPrehash = 0x4e0b04b7,
  kSpxConfigShake128fPure = 0x056490d7,
  kSpxConfigShake128fPrehash = 0x1d82b46b,
  kSpxConfigShake192sPure = 0xcdae138d,
  kSpxConfigShake192sPrehash = 0xabf238f4,
  kSpxConfigShake192fPure = 0x161d72fd,
  kSpxConfigShake192fPrehash = 0x75df213c,
  kSpxConfigShake256sPure = 0x52ee9ab0,
  kSpxConfigShake256sPrehash = 0xf49c1456,
  kSpxConfigShake256fPure = 0x49f6ce59,
  kSpxConfigShake256fPrehash = 0xe130c3bb,
  kSpxConfigSha2128sQ20Pure = 0x9b28d8da,
  kSpxConfigSha2128sQ20Prehash = 0xa3ed7f9a,
  kSpxConfigSha2128Cap24Pure = 0xd039c964,
  kSpxConfigSha2128Cap24Prehash = 0xd4d175af,
  kSpxConfigSha2192Cap24Pure = 0xf760bf0d,
  kSpxConfigSha2192Cap24Prehash = 0xac528dff,
  kSpxConfigSha2256Cap24Pure = 0x414876f2,
  kSpxConfigSha2256Cap24Prehash = 0x661f9f3a,
  kSpxConfigShake128sQ20Pure = 0x713b3993,
  kSpxConfigShake128sQ20Prehash = 0xc632a226,
  kSpxConfigShake128Cap24Pure = 0xd26644e3,
  kSpxConfigShake128Cap24Prehash = 0x3ee8ad70,
  kSpxConfigShake192Cap24Pure = 0x7a21713e,
  kSpxConfigShake192Cap24Prehash = 0x8a5725c8,
  kSpxConfigShake256Cap24Pure = 0x39d19594,
  kSpxConfigShake256Cap24Prehash = 0x2dcf5d43,
};

// How much of a fault the console shows in DEV, PROD and PROD_END.
enum error_reporting {
  kReportFull = 0xe2290aa5,
  kReportModule = 0x3367d3d4,
  kReportStatus = 0x1e791123,
  kReportNothing = 0x48eb4bd9,  // as does any unknown value
};

// An RSA modulus is too long for a slot, so the slot names it and the manifest carries it.
typedef struct otp_rsa_key {
  uint32_t id;                          // the low word of n
  uint32_t tag[kOtpRsaTagWords];        // kOtpRsaTag
  uint32_t modulus_hash[kSha256Words];  // of the manifest's 384 bytes, in the digest's byte order
} otp_rsa_key_t;

extern const uint32_t kOtpRsaTag[kOtpRsaTagWords];

// A key's id is its first word.
typedef struct otp_classical_slot {
  uint32_t type;
  uint32_t key[2 * kP256Words];  // x then y, or an otp_rsa_key_t
} otp_classical_slot_t;
ASSERT_SIZE(otp_rsa_key_t, 64);
ASSERT_SIZE(otp_classical_slot_t, 68);

typedef struct otp_spx_slot {
  uint32_t type;
  uint32_t key[kOtpSpxKeyWords];  // PK.seed then PK.root; or, if they are longer, their SHA-256
  uint32_t config;
} otp_spx_slot_t;
ASSERT_SIZE(otp_spx_slot_t, 40);

typedef struct otp_key_block {
  otp_classical_slot_t classical[kOtpKeySlots];
  otp_spx_slot_t spx[kOtpKeySlots];
  uint32_t reversed_hash[kSha256Words];  // SHA-256 of the slots above, last byte first
} otp_key_block_t;
ASSERT_OFFSET(otp_key_block_t, spx, 0x588 - kOtpKeyBlock);
ASSERT_OFFSET(otp_key_block_t, reversed_hash, 0x628 - kOtpKeyBlock);

// Outside the hash, so that a key can be revoked.
typedef struct otp_key_states {
  uint32_t classical[kOtpKeySlots];
  uint32_t spx[kOtpKeySlots];
} otp_key_states_t;
ASSERT_SIZE(otp_key_states_t, 32);

#endif  // CAIRN_ROM_BASE_OTP_LAYOUT_H_
