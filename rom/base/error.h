// Boot fault values: number << 24 | two letters of the module << 8 | status.
// They are OpenTitan's. Append only: a value that has shipped keeps its meaning.
#ifndef CAIRN_ROM_BASE_ERROR_H_
#define CAIRN_ROM_BASE_ERROR_H_

typedef enum rom_error {
  kErrorOk = 0x739,

  kErrorBadIdentifier = 0x0142500d,
  kErrorBadLength = 0x0242500d,
  kErrorRollback = 0x0342500d,

  kErrorBadEntryPoint = 0x014d410d,
  kErrorBadCodeRegion = 0x024d410d,
  kErrorBadSignedRegion = 0x034d410d,
  kErrorBadExtension = 0x044d410d,
  kErrorBadManifestVersion = 0x054d410d,
  kErrorBadBaseAddress = 0x064d410d,

  kErrorBadRsaSignature = 0x01535603,
  kErrorBadSpxSignature = 0x02535603,
  kErrorNoRsaKey = 0x04535603,
  kErrorNoSpxKey = 0x05535603,
  kErrorLargeRsaSignature = 0x06535603,
  kErrorBadEcdsaSignature = 0x07535603,
  kErrorBadKeyBlock = 0x08535603,
  kErrorNoEcdsaKey = 0x09535603,
  kErrorBadSpxConfig = 0x0a535603,

  kErrorEpmpMismatch = 0x0145500d,
  kErrorStageReturned = 0x014d5209,

  // A trap: mcause goes in the top byte, with the interrupt flag as its high bit.
  kErrorTrap = 0x00495202,
  kErrorInstructionAccess = 0x01495202,
  // Also what a failed hardened check reports.
  kErrorIllegalInstruction = 0x02495202,
  kErrorLoadAccess = 0x05495202,
  kErrorStoreAccess = 0x07495202,

  kErrorRedacted = 0xffffffff,
} rom_error_t;

#define MUST_USE __attribute__((warn_unused_result))

#define REQUIRE(condition, error) \
  do {                            \
    if (!(condition)) {           \
      return (error);             \
    }                             \
  } while (0)

#define TRY(expression)                      \
  do {                                       \
    const rom_error_t error_ = (expression); \
    if (error_ != kErrorOk) {                \
      return error_;                         \
    }                                        \
  } while (0)

#endif  // CAIRN_ROM_BASE_ERROR_H_
