// A second stage's settings, which suite/second_stage.rs fills in.
#include "rom/base/stage.h"

__attribute__((section(".settings")))
const stage_settings_t kSettings = {kStageSettingsMagic, 0, {0}};
