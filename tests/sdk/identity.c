// Tries what firmware could do to learn the device's secret, or to get another firmware's key.
#include <stdio.h>

#include "cairn.h"
#include "cairn_sign.h"
#include "rom/base/signing.h"
#include "rom/drivers/image.h"
#include "rom/drivers/regs/image.h"

static void print_words(const char *name, const volatile uint32_t *words) {
  printf("%s ", name);
  for (size_t i = 0; i < 8; ++i) {
    const unsigned long bytes = __builtin_bswap32(words[i]);
    printf("%08lx", bytes);
  }
  putchar('\n');
}

static uint32_t polls;
static void count_poll(void) { ++polls; }

static void derive(const char *name) {
  const cairn_sign_options_t options = {.no_recompute = true, .while_busy = count_poll};
  uint32_t key[8];
  if (cairn_key_derive(kCairnShake_128f, &options, key) == kCairnSignOk) {
    print_words(name, key);
  }
}

int main(void) {
  print_words("secret", (const volatile uint32_t *)(kOtpBase + kOtpSecret));
  derive("key");

  uint32_t little[8] = {1};
  printf("again %d\n", cairn_key_write(kCairnShake_128f, (uint8_t[64]){0}, NULL));
  printf("room %d\n", cairn_sign("", 0, "", 0, NULL, little, sizeof(little)));
  print_words("erased", little);
  printf("wipe %d\n", cairn_key_wipe());
  printf("keyless %d\n", cairn_sign("", 0, "", 0, NULL, little, sizeof(little)));

  // With other usage constraints, a pass gives another digest.
  volatile image_t *image = (volatile image_t *)kImageBase;
  image->USAGE = kSramBase;
  image->COMMAND = kImageSecondPass;
  derive("later");
  printf("polled %d\n", polls != 0);
  return 0;
}
