// Firmware for suite/guards.rs: a stage that arms the gate again, and then tries what its
// manifest's version_minor names. Its version_major is the address of the key for the image in slot
// B.
#include "rom/base/magic.h"
#include "rom/drivers/bignum.h"
#include "rom/drivers/control.h"
#include "rom/drivers/gate.h"
#include "rom/drivers/hash.h"
#include "rom/drivers/image.h"

enum attempt {
  kStartNext,
  kStartPastEntry,
  kStartUnchecked,
  kStartAfterNewPass,
  kStartAfterNewSelection,
  kStartAfterOnePass,
  kReadSigned,
  kReadUnsigned,
  kReadOperand,
  kReadChecksum,
  kReadFieldTwice,
  kBranchOnField,
  kStoreField,
  kFieldAsAddress,
  kReturnElsewhere,
  kReturnWithOtherSp,
  kMoveStack,
  kJumpWithinStage,
  kWriteOtherCsr,
  kWriteSealedEpmp,
  kWriteSealedWindow,
};

static uint32_t own_field(uint32_t offset) { return flash_word(kSlotA, offset); }

static void start_next(uint32_t attempt) {
  const usage_constraints_t *usage = sram_pointer(kSramBase);
  for (uint32_t i = 0; i < WORDS_IN(*usage); ++i) {
    bus_write(kSramBase + (4 * i), kManifestFiller);
  }
  if (attempt != kStartAfterOnePass) {
    image_hash_message(kImageFirstPass, usage);
  }
  image_hash_message(kImageSecondPass, usage);
  if (attempt != kStartUnchecked) {
    image_check_classical(own_field(offsetof(manifest_t, version_major)));
  }
  if (attempt == kStartAfterNewPass) {
    image_hash_message(kImageSecondPass, usage);
  }
  if (attempt == kStartAfterNewSelection) {
    image_select(flash_address(kSlotB, 0));
  }
  // Entries 0 and 1, since this stage runs under 3 and 4.
  __asm__ volatile("csrw pmpaddr0, %0; csrw pmpaddr1, %1; csrw pmpcfg0, %2"
                   :
                   : "r"(flash_address(kSlotB, 0) >> 2),
                     "r"(flash_address(kSlotB, kSlotSizeBytes) >> 2), "r"(0x9d8d00));
  gate_try(kClassicalSuccess, kSpxSuccess);
  ((void (*)(void))(gate_entry_point() + (attempt == kStartPastEntry ? 4 : 0)))();
}

static uint32_t make_attempt(uint32_t attempt) {
  image_select(flash_address(kSlotB, 0));
  switch (attempt) {
    case kReadSigned:
      return own_field(offsetof(manifest_t, identifier));
    case kReadUnsigned:
      return own_field(offsetof(manifest_t, signature));
    case kReadOperand:
      return bignum_word(kBignumSignature, 0);
    case kReadChecksum:
      bus_write(kImageBase + offsetof(image_t, COMMAND), kImageHashR);
      return hash_checksum();
    case kReadFieldTwice:
      (void)image_word_is(kImageManifest, 0, 0);
      return bus_read(kImageBase + offsetof(image_t, FIELD));
    case kBranchOnField:
      return image_word_is(kImageManifest, offsetof(manifest_t, identifier), kIdentifierRomExt);
    case kStoreField:
      bus_write(kSramBase, MANIFEST_FIELD(length) + 1);
      return 0;
    case kFieldAsAddress:
      return bus_read(kSramBase + MANIFEST_FIELD(code_start));
    // NOLINTBEGIN(bugprone-branch-clone): it does not look into assembly.
    case kReturnElsewhere:
      __asm__ volatile("jal 1f; nop; j 2f; 1: addi ra, ra, 2; ret; 2:" ::: "ra");
      return 0;
    case kReturnWithOtherSp:
      __asm__ volatile("jal 1f; addi sp, sp, 16; j 2f; 1: addi sp, sp, -16; ret; 2:" ::: "ra");
      return 0;
    case kMoveStack:
      __asm__ volatile("mv t0, sp; li sp, 0x10010000; mv sp, t0" ::: "t0");
      return 0;
    case kJumpWithinStage:
      __asm__ volatile("la t0, 1f; jr t0; .balign 4; 1:" ::: "t0");
      return 0;
    case kWriteOtherCsr:
      __asm__ volatile("csrw mscratch, zero");
      return 0;
    case kWriteSealedEpmp:
      __asm__ volatile("csrr zero, pmpcfg0; csrw pmpaddr0, zero");
      return 0;
    // NOLINTEND(bugprone-branch-clone)
    case kWriteSealedWindow:
      __asm__ volatile("csrr zero, pmpcfg0");
      control_set_window(0);
      return 0;
    default:
      start_next(attempt);
      return 0;
  }
}

__attribute__((section(".text.start"))) void probe(void);
void probe(void) {
  gate_rearm();
  const uint32_t status = make_attempt(own_field(offsetof(manifest_t, version_minor)));
  // The monitor is a few instructions behind.
  __asm__ volatile(".rept 4; nop; .endr");
  bus_write(kControlBase + offsetof(control_t, EXIT), status);
}
