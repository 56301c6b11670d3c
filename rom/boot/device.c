#include "rom/boot/device.h"

#include "rom/base/words.h"
#include "rom/boot/settings.h"
#include "rom/drivers/hash.h"
#include "rom/drivers/otp.h"

static uint32_t key_block_differs(const otp_key_block_t *keys) {
  uint32_t digest[kSha256Words];
  hash_sha256(keys, offsetof(otp_key_block_t, reversed_hash), digest);
  uint32_t difference = 0;
  for (uint32_t i = 0; i < kSha256Words; ++i) {
    difference |= swap_bytes(digest[i]) ^ keys->reversed_hash[kSha256Words - 1 - i];
  }
  return difference;
}

void device_forget(device_t *device) {
  device->key_block_differs = UINT32_MAX;
  device->min_security_version = UINT32_MAX;
  device->spx_required = UINT32_MAX;
  device->rsa_disabled = UINT32_MAX;
  device->spx_sets_disabled = UINT32_MAX;
  device->binding_required = UINT32_MAX;
}

rom_error_t device_read(device_t *device) {
  bus_read_words(policy_address(kOtpKeyBlock), (uint32_t *)&device->keys, WORDS_IN(device->keys));
  bus_read_words(policy_address(kOtpKeyStates), (uint32_t *)&device->key_states,
                 WORDS_IN(device->key_states));
  device->key_block_differs = key_block_differs(&device->keys);

  otp_read(kOtpDeviceId, device->identity.device_id, kDeviceIdWords);
  device->identity.manuf_state_creator = otp_word(kOtpManufStateCreator);
  device->identity.manuf_state_owner = otp_word(kOtpManufStateOwner);
  device->identity.life_cycle_state = otp_life_cycle();

  device->min_security_version = bus_read(policy_address(kOtpMinSecurityVersion));
  device->rsa_disabled = bus_read(policy_address(kOtpRsaDisable));
  device->spx_sets_disabled = bus_read(policy_address(kOtpSpxDisable));
  device->binding_required = bus_read(policy_address(kOtpRequireBinding));
  if (stage_is_second()) {
    // An algorithm that the device has given up is no safer for the owner.
    device->rsa_disabled |= otp_word(kOtpRsaDisable);
    device->spx_sets_disabled |= otp_word(kOtpSpxDisable);
  }
  device->hash_cores = hash_cores();
  device->spx_required = otp_spx_required();
  return device->identity.life_cycle_state != 0 ? kErrorOk : kErrorIllegalInstruction;
}
