#include "rom/drivers/image.h"

#include "rom/base/memory_map.h"
#include "rom/drivers/bus.h"
#include "rom/drivers/hash.h"

#define REGISTER(name) (kImageBase + (uint32_t)offsetof(image_t, name))

void image_select(uint32_t address) { bus_write(REGISTER(SELECT), address); }

uint32_t image_selected(void) { return bus_read(REGISTER(SELECTED)); }

void image_hash_message(image_operation_t operation, const usage_constraints_t *usage) {
  bus_write(REGISTER(USAGE), sram_address(usage->device_id));
  bus_write(REGISTER(COMMAND), operation);
}

void image_hash_integer(image_operation_t operation, uint32_t *digest) {
  // Or a command that was lost would give the last one's digest.
  hash_checksum_t unused;
  hash_reset(&unused);
  bus_write(REGISTER(COMMAND), operation);
  hash_read_digest(digest);
}

void image_check_classical(uint32_t trusted_key_address) {
  bus_write(REGISTER(TRUSTED_KEY), trusted_key_address);
  bus_write(REGISTER(COMMAND), kImageCheckClassical);
}

void image_check_spx(uint32_t trusted_key_address, uint32_t node_words) {
  bus_write(REGISTER(TRUSTED_KEY), trusted_key_address);
  bus_write(REGISTER(COMMAND), kImageCheckSpx | node_words << IMAGE__COMMAND__NODE_WORDS_bp);
}

// Compressed, the first two could share a word. One fetch of that word by mistake would then read
// the image at any other place in the code.
//
// SEC_CM: IMAGE.FIELD.FLUSH
// A glitched load may give the last word again, and the monitor would not know that for a field.
// So another load comes at once, into no register.
// clang-format off
#define READ_FIELD(word, place)          \
  ".option push; .option norvc\n"        \
  "sw " place ", %[select](%[base])\n"   \
  "lw " word ", %[field](%[base])\n"     \
  "lw zero, %[flush](%[base])\n"        \
  ".option pop\n"
// clang-format on
#define FIELD_REGISTERS                                                  \
  [base] "r"(kImageBase), [select] "i"(offsetof(image_t, FIELD_SELECT)), \
      [field] "i"(offsetof(image_t, FIELD)), [flush] "i"(offsetof(image_t, SELECTED))

__attribute__((noinline)) uint32_t image_word(image_part_t part, uint32_t offset) {
#ifdef CAIRN_HOST
  bus_write(REGISTER(FIELD_SELECT), part | offset);
  return bus_read(REGISTER(FIELD));
#else
  uint32_t word = 0;
  __asm__ volatile(READ_FIELD("%0", "%1")
                   : "=&r"(word)
                   : "r"(part | offset), FIELD_REGISTERS
                   : "memory");
  return word;
#endif
}

__attribute__((noinline)) bool declassify(bool condition) {
#ifndef CAIRN_HOST
  // In assembly, because a compiler would turn the branch back into arithmetic.
  register uint32_t value __asm__("a0") = condition;
  __asm__ volatile(
      ".irp r, a1, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6; li \\r, 0; .endr\n"
      "beqz %0, 1f; li a1, 1; 1: mv %0, a1"
      : "+r"(value)
      :
      : "a1", "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5", "t6");
  condition = value;
#endif
  return condition;
}

READS_IMAGE bool image_word_is(image_part_t part, uint32_t offset, uint32_t value) {
  return declassify(image_word(part, offset) == value);
}

// These two are in assembly so that the words are gone, and the result is a constant, on return.
__attribute__((noinline)) bool image_bits_are_within(uint32_t place, uint32_t mask, uint32_t least,
                                                     uint32_t most) {
#ifdef CAIRN_HOST
  const uint32_t bits = image_word(kImageManifest, place) & mask;
  return least <= bits && bits <= most;
#else
  uint32_t holds = 0;
  // clang-format off
  __asm__ volatile(READ_FIELD("t0", "%[place]")
                   "and t0, t0, %[mask]\n"
                   "bltu t0, %[least], 1f\n"
                   "bltu %[most], t0, 1f\n"
                   "li %[holds], 1\n"
                   "1: li t0, 0"
                   : [holds] "+&r"(holds)
                   : [place] "r"(place), [mask] "r"(mask), [least] "r"(least), [most] "r"(most),
                     FIELD_REGISTERS
                   : "t0", "memory");
  // clang-format on
  return holds;
#endif
}

__attribute__((noinline)) bool image_words_are_apart(uint32_t lower_place, uint32_t gap,
                                                     uint32_t upper_place) {
#ifdef CAIRN_HOST
  const uint32_t lower = image_word(kImageManifest, lower_place);
  const uint32_t upper = image_word(kImageManifest, upper_place);
  return lower <= upper && gap <= upper - lower;
#else
  uint32_t holds = 0;
  // clang-format off
  __asm__ volatile(READ_FIELD("t0", "%[lower]")
                   READ_FIELD("t1", "%[upper]")
                   "bltu t1, t0, 1f\n"
                   "sub t1, t1, t0\n"
                   "bltu t1, %[gap], 1f\n"
                   "li %[holds], 1\n"
                   "1: li t0, 0; li t1, 0"
                   : [holds] "+&r"(holds)
                   : [lower] "r"(lower_place), [gap] "r"(gap), [upper] "r"(upper_place),
                     FIELD_REGISTERS
                   : "t0", "t1", "memory");
  // clang-format on
  return holds;
#endif
}
