// GCC reports each basic block by a call that libFuzzer no longer supports. This takes that call,
// and counts it where libFuzzer looks for counters from other sources.
#include <stdint.h>

enum { kCounters = 1 << 14 };

__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t counters[kCounters];

void count_block(void) __asm__("__wrap___sanitizer_cov_trace_pc");

// A call takes five bytes, so no two blocks within 64 KiB of each other share a counter.
void count_block(void) { ++counters[(uintptr_t)__builtin_return_address(0) / 4 % kCounters]; }
