// Progress codes. The ROM writes one to the control block as it starts each phase.
#ifndef CAIRN_ROM_BASE_PHASE_H_
#define CAIRN_ROM_BASE_PHASE_H_

typedef enum boot_phase {
  kPhaseReset = 0,
  kPhaseReadOtp = 1,
  kPhasePolicy = 2,
  kPhaseHashImage = 3,
  kPhaseSpx = 4,
  kPhaseClassical = 5,  // what is left of it: the bignum engine starts after the first hash
  kPhaseDecision = 6,
  kPhaseHandOff = 7,
  kPhaseShutdown = 8,
} boot_phase_t;

#endif  // CAIRN_ROM_BASE_PHASE_H_
