// A stage_settings_t. POLICY is the quoted name of a file from `cairn otp`.

#ifndef OWNER_OFFSET
#define OWNER_OFFSET 0x10000
#endif

  .if OWNER_OFFSET != 0x10000 && OWNER_OFFSET != 0x16000
  .error "OWNER_OFFSET must be 0x10000 or 0x16000"
  .endif

  .section .settings, "a"
  .ascii "CRN2"
  .word OWNER_OFFSET
1:
  .incbin POLICY, 16  // past the file's header
  .if . - 1b != 2048
  .error "POLICY must be a file that `cairn otp` wrote, and not Intel HEX or VMEM"
  .endif
