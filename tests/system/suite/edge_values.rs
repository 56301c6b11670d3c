//! Values at which verifiers have gone wrong. The bignum engine's own tests construct the rare
//! cases of its arithmetic; these go through the whole ROM.

use crate::run::*;
use cairn_test_cases::*;
use p256::elliptic_curve::PrimeField;
use rom_sys::bindings::*;

const ORDER: [u32; 8] = [0xfc632551, 0xf3b9cac2, 0xa7179e84, 0xbce6faad, !0, !0, 0, !0];

#[test]
fn r_and_s_out_of_range_are_refused() {
    let mut past_order = ORDER;
    past_order[0] += 1;
    let image = Image::classical().signed();
    for value in [[0; 8], ORDER, past_order, [u32::MAX; 8]] {
        for starts in [&[0][..], &[8], &[0, 8]] {
            let mut image = image.clone();
            for &start in starts {
                image.manifest.signature[start..start + 8].copy_from_slice(&value);
            }
            assert_eq!(boot_one(&image, &Device::classical()), Err(0x07535603));
        }
    }
}

#[test]
fn all_zero_and_all_one_classical_keys_and_signatures_are_refused() {
    for (key, signature) in [(0, 0), (0, !0), (!0, 0), (!0, !0)] {
        let fill = |m: &mut manifest_t| (m.public_key, m.signature) = ([key; 96], [signature; 96]);
        let device = Device::classical().with(|device| device.classical[0].key = [key; 16]);
        assert_eq!(boot_one(&Image::classical().with(fill), &device), Err(0x07535603));

        let slot = rsa_slot_words(&[key; 96]).try_into().unwrap();
        let device = Device::classical().with(|device| device.classical[0].key = slot);
        let fault = if signature < key { 0x01535603 } else { 0x06535603 };
        assert_eq!(boot_one(&Image::looping(Classical::Rsa, None).with(fill), &device), Err(fault));
    }
}

#[test]
fn all_zero_and_all_one_slh_dsa_keys_roots_and_signatures_are_refused() {
    for (key, signature) in [(0, 0), (0, 0xff), (0xff, 0), (0xff, 0xff)] {
        for filled_from in [0, 16] {
            let (mut image, mut device) =
                (Image { spx: None, ..Image::hybrid() }, Device::hybrid());
            let carried = (image.manifest.extensions[0].offset + 8 - kManifestSizeBytes) as usize;
            image.body[carried + filled_from..carried + 32].fill(key);
            bytemuck::bytes_of_mut(&mut device.spx[0].key)[filled_from..].fill(key);
            image.spx_signature().fill(signature);
            assert_eq!(boot_one(&image.signed(), &device), Err(0x02535603));
        }
    }
}

#[test]
fn r_and_s_with_leading_zero_bytes_boot() {
    for top_word in [7, 15] {
        let mut images =
            (0..).map(|time| Image::classical().with(|m| m.timestamp[0] = time).signed());
        let image = images.find(|image| image.manifest.signature[top_word] >> 24 == 0).unwrap();
        assert_eq!(boot_one(&image, &Device::classical()), Ok(Slot::A));
    }
}

#[test]
fn low_and_high_s_both_boot() {
    let mut image = Image::classical().signed();
    assert_eq!(boot_one(&image, &Device::classical()), Ok(Slot::A));

    let stored: &mut [u8] = bytemuck::cast_slice_mut(&mut image.manifest.signature[8..16]);
    stored.reverse();
    let s = p256::Scalar::from_repr((&*stored).try_into().unwrap()).unwrap();
    stored.copy_from_slice(&(-s).to_repr());
    stored.reverse();
    assert_eq!(boot_one(&image, &Device::classical()), Ok(Slot::A));
}

/// No message leads there, so the probe gives the ROM such a digest, both times that it reads one.
#[test]
fn the_first_and_last_of_every_slh_dsa_index_verify() {
    for byte in [0, 0xff] {
        let mut image = Image::hybrid().signed();
        let signature = slh(Holder::Owner).sign_digest([0; 16], &[byte; 30], 0);
        image.spx_signature().copy_from_slice(&signature);

        let mut words_to_replace = 0;
        let outcome =
            cairn_model::boot_probed(&image.bytes(), &Device::hybrid().otp(), move |transfer| {
                if transfer.address == hash_register!(ABSORB_WORD) {
                    words_to_replace = 8;
                } else if !transfer.is_write && words_to_replace > 0 {
                    transfer.data = u32::from_le_bytes([byte; 4]);
                    words_to_replace -= 1;
                }
            });
        assert_eq!(outcome.verdict.map(|entry| entry.slot), Ok(Slot::A));
    }
}
