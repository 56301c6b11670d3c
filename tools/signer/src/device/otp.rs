//! Provisioning: from a configuration to the bytes of OTP.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};
use rom_sys::bindings::{self as rom, otp_key_block_t, otp_key_states_t, otp_rsa_key_t};
use sha2::{Digest, Sha256};
use slh_dsa::ParameterSet;

use super::{Chip, DeviceConfig, DeviceKey, OTP_BYTES};
use crate::error::bail;
use crate::{Algorithm, Domain, PublicKey, Result};

pub(super) fn provision(config: &DeviceConfig) -> Result<[u8; OTP_BYTES]> {
    let (block, states) = key_block(config)?;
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
    Ok(otp)
}

fn put<T: Pod>(otp: &mut [u8], address: u32, value: T) {
    otp[address as usize..][..size_of::<T>()].copy_from_slice(bytes_of(&value));
}

fn key_block(config: &DeviceConfig) -> Result<(otp_key_block_t, otp_key_states_t)> {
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
        block.classical[index].key = classical_words(config.chip, &entry.key)?;
        states.classical[index] = entry.state as u32;
    }
    for (index, entry) in spx.into_iter().enumerate() {
        block.spx[index].type_ = entry.key_type as u32;
        block.spx[index].config = spx_config(entry.key.slh_dsa()?.set(), entry.domain)?;
        block.spx[index].key = pod_read_unaligned(&entry.key.stored_bytes());
        states.spx[index] = entry.state as u32;
    }

    let mut hash = Sha256::digest(&bytes_of(&block)[..offset_of!(otp_key_block_t, reversed_hash)]);
    hash.reverse();
    block.reversed_hash = pod_read_unaligned(&hash);
    Ok((block, states))
}

fn classical_words(chip: Chip, key: &PublicKey) -> Result<[u32; 2 * rom::kP256Words as usize]> {
    let stored = key.stored_bytes();
    match (key, chip) {
        (PublicKey::Rsa3072(_), Chip::EarlGrey100) => {
            bail!(
                "key {:08x} is RSA, which the chip earlgrey-1.0.0 does not verify\nUse an ecdsa-p256 key.",
                key.id()
            )
        }
        (PublicKey::Rsa3072(_), _) => {
            let modulus_hash = pod_read_unaligned(&Sha256::digest(stored));
            Ok(bytemuck::cast(otp_rsa_key_t {
                id: key.id(),
                tag: rom_sys::rsa_tag(),
                modulus_hash,
            }))
        }
        _ => Ok(pod_read_unaligned(&stored)),
    }
}

/// The OTP word for a set and a domain, if the ROM verifies that pair.
pub(crate) fn spx_config(set: ParameterSet, domain: Domain) -> Result<u32> {
    match (set, domain) {
        (_, Domain::None) => {
            bail!("the ROM does not verify the domain `none`\nChoose pure or prehash.")
        }
        (ParameterSet::SHA2_128S, Domain::Pure) => Ok(rom::kSpxConfigSha2128sPure),
        (ParameterSet::SHA2_128S, Domain::Prehash) => Ok(rom::kSpxConfigSha2128sPrehash),
        _ => bail!(
            "the ROM does not verify {}\nMake a key with `cairn keygen slh-dsa-sha2-128s`.",
            Algorithm::SlhDsa(set)
        ),
    }
}
