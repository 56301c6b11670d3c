//! Provisioning: from a configuration to the bytes of OTP.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};
use cairn_base::{Result, bail};
use rom_sys::bindings::{
    self as rom, otp_key_block_t, otp_key_states_t, otp_rsa_key_t, spx_params_t,
};
use sha2::{Digest, Sha256};

use super::{Chip, DeviceConfig, DeviceKey};
use crate::PublicKey;

pub(super) const OTP_BYTES: usize = rom::kOtpSizeBytes as usize;

pub type Keys = (otp_key_block_t, otp_key_states_t);

pub(super) fn provision(config: &DeviceConfig, (block, states): Keys) -> [u8; OTP_BYTES] {
    // "On" has bits that "off" lacks, so no later write to OTP can turn SLH-DSA off.
    let spx_enable = if config.spx { rom::kHardenedTrue } else { rom::kSpxSuccess };

    let mut otp = [0; OTP_BYTES];
    put(&mut otp, rom::kOtpSpxEnable, spx_enable);
    put(&mut otp, rom::kOtpManufStateCreator, config.manuf_state_creator);
    put(&mut otp, rom::kOtpMinSecurityVersion, config.min_security_version);
    put(&mut otp, rom::kOtpErrorReporting, config.error_reporting as u32);
    put(&mut otp, rom::kOtpManufStateOwner, config.manuf_state_owner);
    put(&mut otp, rom::kOtpKeyBlock, block);
    put(&mut otp, rom::kOtpKeyStates, states);
    put(&mut otp, rom::kOtpDeviceId, config.device_id);
    put(&mut otp, rom::kOtpLifeCycle, config.life_cycle as u32);
    put(&mut otp, rom::kOtpRsaDisable, if config.chip.is_earl_grey() { u32::MAX } else { 0 });
    put(&mut otp, rom::kOtpRequireBinding, if config.require_binding { u32::MAX } else { 0 });
    disable_sets(config.chip, &mut otp);
    otp
}

/// Makes the ROM refuse the sets that this kind of chip does not verify.
pub(super) fn disable_sets(chip: Chip, otp: &mut [u8; OTP_BYTES]) {
    let verifies = |row: &spx_params_t| match chip {
        Chip::Cairn => true,
        Chip::CairnSha256 => row.core == rom::kCoreSha256,
        Chip::EarlGrey100 | Chip::EarlGreyA1 => row.config_pure == rom::kSpxConfigSha2128sPure,
    };
    for (bit, _) in rom_sys::slh_sets().iter().enumerate().filter(|(_, row)| !verifies(row)) {
        otp[rom::kOtpSpxDisable as usize + bit / 8] |= 1 << (bit % 8);
    }
}

pub(super) fn put<T: Pod>(otp: &mut [u8], address: u32, value: T) {
    otp[address as usize..][..size_of::<T>()].copy_from_slice(bytes_of(&value));
}

pub(super) fn keys(config: &DeviceConfig) -> Result<Keys> {
    let (spx, classical): (Vec<&DeviceKey>, _) =
        config.keys.iter().partition(|entry| entry.key.second().is_ok());
    for (kind, keys) in [("classical", &classical), ("SLH-DSA", &spx)] {
        if keys.len() > rom::kOtpKeySlots as usize {
            bail!(
                Format,
                "there are {} {kind} keys, and OTP has room for {}",
                keys.len(),
                rom::kOtpKeySlots
            );
        }
    }

    let (mut block, mut states) = (otp_key_block_t::zeroed(), otp_key_states_t::zeroed());
    for (index, entry) in classical.into_iter().enumerate() {
        block.classical[index].type_ = entry.key_type as u32;
        block.classical[index].key = match &entry.key {
            key @ PublicKey::Rsa3072(_) => rsa_slot_words(&key.stored_bytes()),
            key => pod_read_unaligned(&key.stored_bytes()),
        };
        states.classical[index] = entry.state as u32;
    }
    for (index, entry) in spx.into_iter().enumerate() {
        block.spx[index].type_ = entry.key_type as u32;
        block.spx[index].config = entry.key.second()?.scheme.otp_config(entry.domain)?;
        block.spx[index].key = spx_slot_words(&entry.key.stored_bytes());
        states.spx[index] = entry.state as u32;
    }

    seal(&mut block);
    Ok((block, states))
}

pub(super) fn seal(block: &mut otp_key_block_t) {
    let mut hash = Sha256::digest(&bytes_of(block)[..offset_of!(otp_key_block_t, reversed_hash)]);
    hash.reverse();
    block.reversed_hash = pod_read_unaligned(&hash);
}

/// What a classical slot holds for a modulus, given as a manifest stores it.
pub fn rsa_slot_words(modulus: &[u8]) -> [u32; 2 * rom::kP256Words as usize] {
    let id = pod_read_unaligned(&modulus[..4]);
    let modulus_hash = pod_read_unaligned(&Sha256::digest(modulus));
    bytemuck::cast(otp_rsa_key_t { id, tag: rom_sys::rsa_tag(), modulus_hash })
}

/// What an SLH-DSA slot holds for a key: the key, or its hash if it does not fit.
pub fn spx_slot_words(key: &[u8]) -> [u32; rom::kOtpSpxKeyWords as usize] {
    bytemuck::try_pod_read_unaligned(key)
        .unwrap_or_else(|_| pod_read_unaligned(&Sha256::digest(key)))
}
