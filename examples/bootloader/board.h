// A small board that is not Cairn's. The Hjson files describe it to cairn-fault.
#ifndef CAIRN_EXAMPLES_BOOTLOADER_BOARD_H_
#define CAIRN_EXAMPLES_BOOTLOADER_BOARD_H_

#include <stdint.h>

typedef struct image {
  uint8_t signature[64];
  uint8_t firmware[256];
} image_t;

// From the linker script.
extern const image_t image;
extern const uint8_t public_key[32];

void print(const char *text);

// Zero if the image's Ed25519 signature holds.
int check_signature(void);

_Noreturn void start_firmware(void);
_Noreturn void refuse(void);

// What plain.c and hardened.c each do in their own way.
_Noreturn void boot(void);

#endif  // CAIRN_EXAMPLES_BOOTLOADER_BOARD_H_
