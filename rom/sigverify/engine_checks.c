#include "rom/sigverify/engine_checks.h"

void compare_hash_audit(comparison_t *comparison, const hash_audit_t *audit) {
  comparison_add(comparison, hash_checksum(), hash_audit_sum(audit));
  comparison_add(comparison, hash_status(), kHashStatusValid);
}

void add_hash_result(comparison_t *comparison, const uint32_t *expected, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    comparison_add(comparison, hash_result_word(i), expected[i]);
  }
}

void add_bignum_value(comparison_t *comparison, bignum_value_t value, const uint32_t *expected,
                      uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    comparison_add(comparison, bignum_word(value, i), expected[i]);
  }
}
