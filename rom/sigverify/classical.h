// What ECDSA and RSA are given. The bignum engine does their arithmetic.
#ifndef CAIRN_ROM_SIGVERIFY_CLASSICAL_H_
#define CAIRN_ROM_SIGVERIFY_CLASSICAL_H_

#include "rom/drivers/bignum.h"

typedef struct classical_job {
  bignum_operation_t algorithm;
  const uint32_t *key;
  const uint32_t *signature;
} classical_job_t;

#endif  // CAIRN_ROM_SIGVERIFY_CLASSICAL_H_
