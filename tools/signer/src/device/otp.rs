//! Provisioning: from a configuration to the bytes of OTP.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};
use rom_sys::bindings::{
    self as rom, otp_key_block_t, otp_key_states_t, otp_rsa_key_t, spx_params_t,
};
use sha2::{Digest, Sha256};
use slh_dsa::{HashFamily, ParameterSet};

use super::{Chip, DeviceConfig, DeviceKey, OTP_BYTES};
use crate::error::bail;
use crate::{Algorithm, Domain, PublicKey, Result};

pub(super) type Keys = (otp_key_block_t, otp_key_states_t);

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
    put(&mut otp, rom::kOtpRsaDisable, if config.chip == Chip::EarlGrey100 { u32::MAX } else { 0 });
    put(&mut otp, rom::kOtpRequireBinding, if config.require_binding { u32::MAX } else { 0 });
    disable_sets(config.chip, &mut otp);
    otp
}

/// Makes the ROM refuse the sets that this kind of chip does not verify.
pub(super) fn disable_sets(chip: Chip, otp: &mut [u8; OTP_BYTES]) {
    let verifies = |row: &spx_params_t| match chip {
        Chip::Cairn => true,
        Chip::CairnSha256 => row.core == rom::kCoreSha256,
        Chip::EarlGrey100 => row.config_pure == rom::kSpxConfigSha2128sPure,
    };
    for (bit, _) in rom_sys::slh_sets().iter().enumerate().filter(|(_, row)| !verifies(row)) {
        otp[rom::kOtpSpxDisable as usize + bit / 8] |= 1 << (bit % 8);
    }
}

fn put<T: Pod>(otp: &mut [u8], address: u32, value: T) {
    otp[address as usize..][..size_of::<T>()].copy_from_slice(bytes_of(&value));
}

pub(super) fn keys(config: &DeviceConfig) -> Result<Keys> {
    let (spx, classical): (Vec<&DeviceKey>, _) =
        config.keys.iter().partition(|entry| entry.key.slh_dsa().is_ok());
    for (kind, keys) in [("classical", &classical), ("SLH-DSA", &spx)] {
        if keys.len() > rom::kOtpKeySlots as usize {
            bail!(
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
        block.spx[index].config = spx_config(entry.key.slh_dsa()?.set(), entry.domain)?;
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
pub(crate) fn rsa_slot_words(modulus: &[u8]) -> [u32; 2 * rom::kP256Words as usize] {
    let id = pod_read_unaligned(&modulus[..4]);
    let modulus_hash = pod_read_unaligned(&Sha256::digest(modulus));
    bytemuck::cast(otp_rsa_key_t { id, tag: rom_sys::rsa_tag(), modulus_hash })
}

/// What an SLH-DSA slot holds for a key: the key, or its hash if it does not fit.
pub(crate) fn spx_slot_words(key: &[u8]) -> [u32; rom::kOtpSpxKeyWords as usize] {
    bytemuck::try_pod_read_unaligned(key)
        .unwrap_or_else(|_| pod_read_unaligned(&Sha256::digest(key)))
}

fn describes(row: &spx_params_t, set: ParameterSet) -> bool {
    let shape = [row.layers, row.tree_height, row.fors_height, row.fors_trees, row.lg_w];
    shape == [set.layers(), set.tree_height(), set.fors_height(), set.fors_trees(), set.lg_w()]
        && 4 * row.node_words as usize == set.node_bytes()
        && (row.core == rom::kCoreKeccak) == (set.family() == HashFamily::Shake)
}

/// The OTP config word for a set and a domain, if the ROM verifies that pair.
pub fn spx_config(set: ParameterSet, domain: Domain) -> Result<u32> {
    let Some(row) = rom_sys::slh_sets().iter().find(|row| describes(row, set)) else {
        bail!("the ROM does not verify {}", Algorithm::SlhDsa(set))
    };
    match domain {
        Domain::Pure => Ok(row.config_pure),
        Domain::Prehash => Ok(row.config_prehash),
        Domain::None => bail!("the ROM does not verify the domain `none`\nChoose pure or prehash."),
    }
}

pub(crate) fn spx_meaning(config: u32) -> Option<(ParameterSet, Domain)> {
    let row = rom_sys::slh_params(config)?;
    let set = ParameterSet::ALL.iter().find(|&&set| describes(&row, set))?;
    Some((*set, if config == row.config_pure { Domain::Pure } else { Domain::Prehash }))
}
