// Finds the provisioned keys that the selected image carries.
#ifndef CAIRN_ROM_BOOT_KEYS_H_
#define CAIRN_ROM_BOOT_KEYS_H_

#include "rom/base/hardened.h"
#include "rom/boot/device.h"
#include "rom/sigverify/sigverify.h"

static UNSHARED bool key_type_is_known(uint32_t type) {
  return type == kKeyTypeTest || type == kKeyTypeDev || type == kKeyTypeProd;
}

static UNSHARED bool key_type_suits(uint32_t type, uint32_t life_cycle) {
  const bool unlocked = life_cycle == kLifeCycleTest || life_cycle == kLifeCycleRma;
  return type == kKeyTypeProd || unlocked || (type == kKeyTypeDev && life_cycle == kLifeCycleDev);
}

// The manifest must have passed manifest_check.
MUST_USE rom_error_t keys_select(const device_t *device, plan_t *plan);

#endif  // CAIRN_ROM_BOOT_KEYS_H_
