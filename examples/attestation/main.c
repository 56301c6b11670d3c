// Proves what was booted: signs a verifier's challenge and the boot records with the derived key.
//
// It prints its public key, and reads a line. An empty one ends it. Any other is the challenge.
#include <stdio.h>
#include <string.h>

#include "cairn.h"
#include "cairn_sign.h"

#define SET kCairnShake_128f

static const char kContext[] = "cairn attestation 1";

enum { kChallengeDigits = 64 };

typedef struct statement {
  char challenge[kChallengeDigits];
  boot_record_t records[kBootStages];
} statement_t;

// RFC 9909's SubjectPublicKeyInfo for that set, up to the key.
static const uint8_t kKeyHeader[] = {0x30, 0x30, 0x30, 0x0b, 0x06, 0x09, 0x60, 0x86, 0x48,
                                     0x01, 0x65, 0x03, 0x04, 0x03, 0x1b, 0x03, 0x21, 0x00};

static void print_pem(const char *label, const void *data, size_t size) {
  static const char kDigits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  printf("-----BEGIN %s-----\n", label);
  for (size_t at = 0; at < size; at += 3) {
    const uint8_t *bytes = (const uint8_t *)data + at;
    const size_t left = size - at;
    const uint32_t bits =
        bytes[0] << 16 | (left > 1 ? bytes[1] << 8 : 0) | (left > 2 ? bytes[2] : 0);
    for (size_t digit = 0; digit < 4; ++digit) {
      cairn_putc(digit <= left ? kDigits[bits >> (18 - (6 * digit)) & 63] : '=');
    }
    if (at % 48 == 45 || left <= 3) {
      putchar('\n');
    }
  }
  printf("-----END %s-----\n", label);
}

// Returns the line's length, of which no more than a challenge's is kept.
static size_t read_line(char line[kChallengeDigits]) {
  size_t length = 0;
  for (int typed = getchar(); typed != '\n' && typed != '\r'; typed = getchar(), ++length) {
    if (length < kChallengeDigits) {
      line[length] = (char)typed;
    }
  }
  return length;
}

static int fail(const char *why) {
  puts(why);
  return 1;
}

int main(void) {
  cairn_console_open(CAIRN_FASTEST_NCO);

  uint32_t public_key[CAIRN_NODE_BYTES(SET) / 2];
  if (cairn_key_derive(SET, NULL, public_key) != kCairnSignOk) {
    return fail("No key could be derived. Does the device have a secret?");
  }
  uint8_t der[sizeof(kKeyHeader) + sizeof(public_key)];
  memcpy(der, kKeyHeader, sizeof(kKeyHeader));
  memcpy(der + sizeof(kKeyHeader), public_key, sizeof(public_key));
  print_pem("PUBLIC KEY", der, sizeof(der));

  statement_t statement;
  const size_t length = read_line(statement.challenge);
  if (length != kChallengeDigits) {
    return length == 0 ? 0 : fail("A challenge is 64 characters, as from `openssl rand -hex 32`.");
  }
  memcpy(statement.records, (const void *)kSramBase, sizeof(statement.records));

  static uint32_t signature[CAIRN_SIGNATURE_BYTES(SET) / 4];
  if (cairn_sign(&statement, sizeof(statement), kContext, strlen(kContext), NULL, signature,
                 sizeof(signature)) != kCairnSignOk) {
    return fail("The engine gave no signature.");
  }
  print_pem("BOOT RECORDS", statement.records, sizeof(statement.records));
  print_pem("SIGNATURE", signature, sizeof(signature));
  return cairn_key_wipe() == kCairnSignOk ? 0 : fail("The engine has found a fault.");
}
