// Pairs for the comparison that come from the engines.
#ifndef CAIRN_ROM_SIGVERIFY_ENGINE_CHECKS_H_
#define CAIRN_ROM_SIGVERIFY_ENGINE_CHECKS_H_

#include "rom/drivers/bignum.h"
#include "rom/drivers/hash.h"
#include "rom/sigverify/comparison.h"

// The hash engine ran, without error, just the commands that the audit expects.
enum { kHashAuditPairs = 2 };
NAMED_CHECK void compare_hash_audit(comparison_t *comparison, const hash_audit_t *audit);

// These add `count` pairs each.
void add_hash_result(comparison_t *comparison, const uint32_t *expected, uint32_t count);
void add_bignum_value(comparison_t *comparison, bignum_value_t value, const uint32_t *expected,
                      uint32_t count);

#endif  // CAIRN_ROM_SIGVERIFY_ENGINE_CHECKS_H_
