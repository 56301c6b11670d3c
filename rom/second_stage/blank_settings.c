// Settings that trust no key, for the tools and the tests to fill in.
#include "rom/base/stage.h"

__attribute__((section(".settings")))
const stage_settings_t kSettings = {kStageSettingsMagic, 0, {0}};
