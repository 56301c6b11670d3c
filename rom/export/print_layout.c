// Prints the ROM's constants for the RTL or for a linker script. It runs on the host.
#include <stdio.h>
#include <string.h>

#include "rom/base/magic.h"
#include "rom/base/manifest.h"
#include "rom/base/memory_map.h"
#include "rom/base/otp_layout.h"
#include "rom/base/signing.h"
#include "rom/drivers/bignum.h"
#include "rom/drivers/hash.h"
#include "rom/drivers/regs/control.h"
#include "rom/drivers/regs/gate.h"
#include "rom/drivers/regs/hash.h"
#include "rom/drivers/regs/image.h"

#define ORIGIN "From the ROM's headers, by `./dev run //:regenerate`."
#define SAME(constant) {#constant, constant}

static const struct {
  const char *name;
  uint32_t value;
} kConstants[] = {
    SAME(kRomBase),
    SAME(kRomSizeBytes),
    SAME(kSramBase),
    SAME(kSramSizeBytes),
    SAME(kFlashBase),
    SAME(kFlashSizeBytes),
    SAME(kSlotSizeBytes),
    SAME(kWindowBase),
    SAME(kOwnerWindowBase),
    SAME(kKeyStoreBase),
    SAME(kSignatureViewBase),
    SAME(kUartBase),
    SAME(kTimerBase),
    SAME(kOtpBase),
    SAME(kControlBase),
    SAME(kGateBase),
    SAME(kHashBase),
    SAME(kImageBase),
    SAME(kBignumBase),
    SAME(kSignBase),
    SAME(kPlicBase),
    SAME(kPlicSizeBytes),

    SAME(kClassicalSuccess),
    SAME(kSpxSuccess),
    SAME(kUnlockWord),
    SAME(kHardenedTrue),
    SAME(kHardenedFalse),

    SAME(kOtpSizeBytes),
    SAME(kOtpSpxEnable),
    SAME(kOtpLifeCycle),
    SAME(kOtpSecret),
    SAME(kOtpSecretBytes),
    SAME(kRawTestUnlocked0),
    SAME(kOtpKeySlots),
    {"kOtpClassicalKeys", kOtpKeyBlock + offsetof(otp_key_block_t, classical[0].key)},
    {"kOtpClassicalSlotBytes", sizeof(otp_classical_slot_t)},
    {"kOtpSpxKeys", kOtpKeyBlock + offsetof(otp_key_block_t, spx[0].key)},
    {"kOtpSpxSlotBytes", sizeof(otp_spx_slot_t)},

    SAME(kManifestMajorRsa),
    {"kExtensionHeaderBytes", sizeof(extension_header_t)},
    {"kManifestUsageConstraints", offsetof(manifest_t, usage_constraints)},
    {"kManifestPublicKey", offsetof(manifest_t, public_key)},
    {"kManifestAddressTranslation", offsetof(manifest_t, address_translation)},
    {"kManifestVersion", offsetof(manifest_t, manifest_version)},
    {"kManifestSignedRegionEnd", offsetof(manifest_t, signed_region_end)},
    {"kManifestCodeStart", offsetof(manifest_t, code_start)},
    {"kManifestCodeEnd", offsetof(manifest_t, code_end)},
    {"kManifestEntryPoint", offsetof(manifest_t, entry_point)},
    {"kManifestSpxKeyOffset", offsetof(manifest_t, extensions[kSpxKeySlot].offset)},
    {"kManifestSpxSignatureOffset", offsetof(manifest_t, extensions[kSpxSignatureSlot].offset)},

    SAME(kHashStatusValid),
    SAME(kBignumEcdsaP256),
    SAME(kBignumRsa3072),
    SAME(kBignumDigest),
    SAME(kBignumKey),
    SAME(kBignumSignature),
    SAME(kBignumResult),
    {"kControlWindow", offsetof(control_t, WINDOW)},
    {"kGateRearm", offsetof(gate_t, REARM)},
    {"kHashReset", offsetof(hash_t, RESET)},
    {"kHashResult", offsetof(hash_t, RESULT)},
    {"kHashStatus", offsetof(hash_t, STATUS)},
    {"kHashChecksum", offsetof(hash_t, CHECKSUM)},
    {"kImageField", offsetof(image_t, FIELD)},
};

static void print_package(void) {
  puts("// " ORIGIN " rom/export/print_layout.c lists them.");
  puts("/* verilator lint_off UNUSEDPARAM */\npackage cairn_layout_pkg;");
  for (size_t i = 0; i < sizeof(kConstants) / sizeof(kConstants[0]); ++i) {
    printf("  localparam logic [31:0] %s = 32'h%08x;\n", kConstants[i].name, kConstants[i].value);
  }
  puts("endpackage\n/* verilator lint_on UNUSEDPARAM */");
}

static void print_region(const char *name, uint32_t start, uint32_t bytes) {
  printf("  %s : ORIGIN = 0x%08x, LENGTH = 0x%x\n", name, start, bytes);
}

static void print_regions(void) {
  const uint32_t firmware_bytes = kSlotSizeBytes - kManifestSizeBytes;
  puts("MEMORY { /* " ORIGIN " */");
  print_region("rom (rx)", kRomBase, kRomSizeBytes);
  print_region("sram (rw)", kSramBase, kSramSizeBytes);
  puts("  /* These start after the manifest. */");
  print_region("slot_a (rx)", kFlashBase + kManifestSizeBytes, firmware_bytes);
  print_region("slot_b (rx)", kFlashBase + kSlotSizeBytes + kManifestSizeBytes, firmware_bytes);
  print_region("window (rx)", kWindowBase + kManifestSizeBytes, firmware_bytes);
  print_region("owner_window (rx)", kOwnerWindowBase + kManifestSizeBytes, firmware_bytes);
  puts("}");
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "verilog") == 0) {
    print_package();
  } else if (argc == 2 && strcmp(argv[1], "linker") == 0) {
    print_regions();
  } else {
    puts("usage: print-layout verilog|linker");
    return 2;
  }
  return fflush(stdout) != 0;
}
