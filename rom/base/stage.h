// Which verifier this is. The ROM's code is compiled a second time, with CAIRN_SECOND_STAGE, as a
// stage in flash that verifies the owner's image.
#ifndef CAIRN_ROM_BASE_STAGE_H_
#define CAIRN_ROM_BASE_STAGE_H_

#include <stdbool.h>

#include "rom/base/manifest.h"
#include "rom/base/memory_map.h"
#include "rom/base/otp_layout.h"

enum stage_constant {
  kStageSettingsMagic = 0x324e5243,  // "CRN2"
  kDefaultOwnerOffset = 0x10000,
};

// What a second stage trusts. It follows that stage's manifest, so it is signed with it.
typedef struct stage_settings {
  uint32_t magic;
  uint32_t owner_offset;  // of the owner's manifest, in each slot
  // The owner's keys and limits, laid out as the device's own are in OTP.
  uint32_t policy[kOtpSizeBytes / 4];
} stage_settings_t;
ASSERT_OFFSET(stage_settings_t, policy, 8);

#ifdef CAIRN_HOST
// One build serves as either. The choice holds for the calling thread.
void stage_choose(bool second);
bool stage_is_second(void);
#elif defined(CAIRN_SECOND_STAGE)
#define stage_is_second() true
#else
#define stage_is_second() false
#endif

// Where the image that it verifies is seen, if that asks for translation.
static inline __attribute__((always_inline)) uint32_t stage_window_base(void) {
  return stage_is_second() ? kOwnerWindowBase : kWindowBase;
}

#endif  // CAIRN_ROM_BASE_STAGE_H_
