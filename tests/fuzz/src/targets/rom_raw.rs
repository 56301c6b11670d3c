//! The ROM, on any OTP and any flash. It must stay on the bus, and boot only what was signed.
//!
//! An input is a word of flags, the OTP, and then what to put in one slot or in both.

use std::sync::LazyLock;

use bytemuck::pod_read_unaligned;
use cairn::{DeviceConfig, DeviceKey, Domain, Firmware, KeySet, Spec};
use cases::{Device, Image};
use rom_sys::Otp;
use rom_sys::Slot;
use rom_sys::bindings::*;
use sha2::{Digest, Sha256};

use crate::Reply;
use crate::fixtures::{RSA, code};

const ERASE_A: u32 = 1;
const FILL_B: u32 = 2;
const KEEP_KEY_BLOCK_HASH: u32 = 4;

const ERASED: u8 = 0xff;
const SLOT_BYTES: usize = kSlotSizeBytes as usize;
const TRAPS: [u32; 3] = [kErrorLoadAccess, kErrorStoreAccess, kErrorInstructionAccess];

static GENUINE: LazyLock<[(Vec<u8>, Otp); 4]> = LazyLock::new(|| {
    let signed = |image: Image, device: Device| (image.signed().bytes(), device.otp());
    [
        signed(Image::classical(), Device::classical()),
        signed(Image::hybrid(), Device::hybrid()),
        signed(Image::prehashed(), Device::prehashed()),
        signed_with_rsa().expect("an RSA image"),
    ]
});

fn signed_with_rsa() -> cairn::Result<(Vec<u8>, Otp)> {
    let (firmware, keys) = (Firmware::from_bytes(&code())?, KeySet::new([RSA.clone()])?);
    let image = cairn::sign(&firmware, &Spec::default(), &keys, Domain::Pure)?.image;
    let mut config = DeviceConfig::default();
    config.spx = false;
    config.keys = vec![DeviceKey::new(RSA.public_key())];
    Ok((image.bytes().to_vec(), *cairn::Device::new(&config)?.otp()))
}

pub fn run(input: &[u8]) -> Reply {
    let (flags, rest) = input.split_first_chunk().ok_or("no flags")?;
    let (otp, image) = rest.split_first_chunk().ok_or("no OTP")?;
    let (flags, mut otp) = (u32::from_le_bytes(*flags), *otp);
    if flags & KEEP_KEY_BLOCK_HASH == 0 {
        mend_key_block(&mut otp);
    }
    let image = &image[..image.len().min(SLOT_BYTES)];
    let mut flash = if flags & ERASE_A == 0 { image.to_vec() } else { Vec::new() };
    if flags & FILL_B != 0 {
        flash.resize(SLOT_BYTES, ERASED);
        flash.extend(image);
    }

    let outcome = cairn_model::boot(&flash, &otp);
    assert!(outcome.console.is_ascii());
    assert_eq!(outcome.console.contains("BFV:"), outcome.verdict.is_err(), "{}", outcome.console);
    let entry = outcome.verdict.map_err(|fault| {
        assert!(!TRAPS.contains(&fault), "the ROM trapped with {fault:08x}");
        format!("{fault:08x}")
    })?;

    let start = if entry.slot == Slot::B { SLOT_BYTES } else { 0 };
    let booted = &flash[start..][..image.len()];
    let manifest: manifest_t = pod_read_unaligned(&booted[..size_of::<manifest_t>()]);
    assert_eq!(entry.entry_point, manifest.entry_point);
    // The usage constraints come before this, and the ROM hashes the device's values, not those.
    let signed = std::mem::offset_of!(manifest_t, public_key)..manifest.signed_region_end as usize;
    let is_genuine = |image: &[u8]| image.get(signed.clone()) == booted.get(signed.clone());
    assert!(GENUINE.iter().any(|(image, _)| is_genuine(image)), "an altered image booted");
    Ok(())
}

fn mend_key_block(otp: &mut Otp) {
    let block = &mut otp[kOtpKeyBlock as usize..][..size_of::<otp_key_block_t>()];
    let (keys, hash) = block.split_at_mut(std::mem::offset_of!(otp_key_block_t, reversed_hash));
    hash.copy_from_slice(&Sha256::digest(keys));
    hash.reverse();
}

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |((image, otp), flags): (&(Vec<u8>, Otp), u32)| {
        [&flags.to_le_bytes()[..], otp, image].concat()
    };
    GENUINE.iter().zip([0, FILL_B, ERASE_A | FILL_B, 0]).map(seed).collect()
}
