// The least chip that can take the export: a bus and one memory, around an engine that has only
// SHA-256. The exit status is the number of the check that failed.
#ifndef CAIRN_HOST
#define CAIRN_HOST
#endif

#include "rom/base/layout.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/hash.h"

// The packed structures of cairn_bus_pkg, through dv/shim.cc.
typedef struct pins {
  uint64_t reg;
  uint64_t fetch;
} pins_t;
void *hash_rtl_new(void);
pins_t hash_rtl_cycle(void *rtl, uint64_t reg, uint64_t fetch);

#define BIT(index) ((uint64_t)1 << (index))

static void *engine;
static const uint32_t kMemory[] = {0, 0x636261};  // "abc"

static uint32_t transfer(uint32_t address, uint64_t write) {
  static uint64_t fetched;
  const uint64_t request = BIT(45) | (uint64_t)(address % 4096) << 32 | write;
  for (;;) {
    const pins_t pins = hash_rtl_cycle(engine, request, BIT(34) | fetched);
    fetched = pins.fetch & BIT(32) ? BIT(33) | kMemory[pins.fetch % COUNT_OF(kMemory)] : 0;
    if (pins.reg & BIT(33)) {
      return (uint32_t)pins.reg;
    }
  }
}

uint32_t bus_read(uint32_t address) { return transfer(address, 0); }
void bus_write(uint32_t address, uint32_t value) { transfer(address, BIT(44) | value); }
uint32_t sram_address(const void *pointer) { return 4 * ((const uint32_t *)pointer - kMemory); }

int main(void) {
  // FIPS 180-4's example.
  static const uint32_t kDigest[] = {0xba7816bf, 0x8f01cfea, 0x414140de, 0x5dae2223,
                                     0xb00361a3, 0x96177a9c, 0xb410ff61, 0xf20015ad};
  uint32_t digest[kSha256Words];
  engine = hash_rtl_new();
  hash_sha256(&kMemory[1], 3, digest);
  for (uint32_t i = 0; i < kSha256Words; ++i) {
    if (__builtin_bswap32(digest[i]) != kDigest[i]) {
      return 1;
    }
  }
  if (hash_cores() != 1 << kCoreSha256) {
    return 2;
  }
  for (uint32_t core = kCoreSha256; core <= kCoreKeccak; ++core) {
    hash_audit_t audit;
    hash_reset(&audit);
    hash_configure_core(&audit, once(core), once(4), once(4));
    if ((hash_status() == kHashStatusError) != (core != kCoreSha256)) {
      return 3;
    }
    if (hash_checksum() != hash_audit_sum(&audit)) {
      return 4;
    }
  }
  return 0;
}
