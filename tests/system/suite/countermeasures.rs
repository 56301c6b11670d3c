//! Bad images that one fault would boot on a ROM with no countermeasures, against faults on the ROM's bus.
//!
//! Where it can, a test first applies its fault to both copies of the doubled work, and sees the
//! image boot: so the fault is the right one, and the second copy is what stops it.

use std::cell::RefCell;
use std::mem::offset_of;
use std::rc::Rc;

use crate::run::*;
use cairn_model::Transfer;
use cairn_test_cases::*;
use rom_sys::bindings::*;

const SELECT: u32 = kImageBase + offset_of!(image_t, SELECT) as u32;
const COMMAND: u32 = kImageBase + offset_of!(image_t, COMMAND) as u32;
const TRUSTED_KEY: u32 = kImageBase + offset_of!(image_t, TRUSTED_KEY) as u32;
const FIELD: u32 = kImageBase + offset_of!(image_t, FIELD) as u32;

fn transfers(flash: &[u8], device: &Device) -> Vec<Transfer> {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let sink = seen.clone();
    cairn_model::boot_probed(flash, &device.otp(), move |transfer| {
        sink.borrow_mut().push(*transfer)
    });
    seen.take()
}

fn boots_with_fault_at(
    flash: &[u8],
    device: &Device,
    index: usize,
    fault: impl Fn(&mut Transfer) + 'static,
) -> bool {
    let mut indices = 0..;
    let probe = move |transfer: &mut Transfer| {
        if indices.next() == Some(index) {
            fault(transfer);
        }
    };
    cairn_model::boot_probed(flash, &device.otp(), probe).verdict.is_ok()
}

/// Misreads the word at `address` as `value`: every time, and then each time alone.
fn assert_one_misreading_is_not_enough(image: &Image, device: &Device, address: u32, value: u32) {
    let flash = image.bytes();
    let misread = move |transfer: &mut Transfer| {
        if transfer.address == address {
            transfer.data = value;
        }
    };
    assert!(on_host(&flash, device).is_err());
    assert!(cairn_model::boot_probed(&flash, &device.otp(), misread).verdict.is_ok());

    let reads = (0..).zip(transfers(&flash, device)).filter(|(_, seen)| seen.address == address);
    let reads: Vec<usize> = reads.map(|(index, _)| index).collect();
    assert!(reads.len() >= 2);
    assert!(!reads.into_iter().any(|index| boots_with_fault_at(&flash, device, index, misread)));
}

#[test]
fn one_misread_otp_word_does_not_pass_the_policy() {
    let check = |image: &Image, change: fn(&mut Device), offset: u32, value: u32| {
        let device = Device::hybrid().with(change);
        assert_one_misreading_is_not_enough(image, &device, kOtpBase + offset, value);
    };
    let image = Image::hybrid().signed();
    check(&image, |device| device.min_security_version = 1, kOtpMinSecurityVersion, 0);
    let provisioned = kKeyStateProvisioned;
    check(
        &image,
        |device| device.states.classical[0] = kKeyStateRevoked,
        kOtpKeyStates,
        provisioned,
    );
    check(
        &image,
        |device| device.states.spx[0] = kKeyStateRevoked,
        kOtpKeyStates + 16,
        provisioned,
    );
    let life_cycle = offset_of!(otp_t, LIFE_CYCLE) as u32;
    check(&image, |device| device.classical[0].type_ = kKeyTypeDev, life_cycle, kRawDev);

    let elsewhere = Image::hybrid().with(|m| {
        (m.usage_constraints.selector_bits, m.usage_constraints.device_id[0]) = (1, 0xe15e);
    });
    check(&elsewhere.signed(), |_| {}, kOtpDeviceId, 0xe15e);
}

#[test]
fn the_gate_reads_the_enable_word_for_itself() {
    let enable = kOtpBase + offset_of!(otp_t, SPX_ENABLE) as u32;
    let (flash, otp) = (Image::classical().signed().bytes(), Device::hybrid().otp());
    let outcome = cairn_model::boot_probed(&flash, &otp, move |transfer| {
        if transfer.address == enable {
            transfer.data = kSpxSuccess;
        }
    });
    assert_eq!(outcome.verdict, Err(kErrorInstructionAccess));
}

#[test]
fn one_misread_field_does_not_pass_the_policy() {
    let image = Image::hybrid().with(|m| m.security_version = 0x600c).signed();
    let (flash, device) =
        (image.bytes(), Device::hybrid().with(|it| it.min_security_version = 0x600d));
    let misread = |transfer: &mut Transfer| {
        transfer.data |= u32::from(transfer.address == FIELD && transfer.data == 0x600c);
    };
    assert!(cairn_model::boot_probed(&flash, &device.otp(), misread).verdict.is_ok());
    let mut indices = 0..transfers(&flash, &device).len();
    assert!(!indices.any(|index| boots_with_fault_at(&flash, &device, index, misread)));
}

/// Slot A passes the policy and slot B the signatures.
#[test]
fn turning_to_the_other_slot_at_any_moment_does_not_boot_an_old_image() {
    let old = Image::prehashed().signed();
    let flash = flash(Some(&old.clone().with(|m| m.security_version = 1)), Some(&old));
    let device = Device::prehashed().with(|device| device.min_security_version = 1);
    let turn = |transfer: &mut Transfer| {
        (transfer.address, transfer.data) = (SELECT, kFlashBase + kSlotSizeBytes);
    };
    let seen = transfers(&flash, &device);
    let hashed = seen.iter().position(|seen| seen.address == hash_register!(CLIMB)).unwrap();
    let mut writes = (0..hashed).filter(|&index| seen[index].is_write);
    assert!(!writes.any(|index| boots_with_fault_at(&flash, &device, index, turn)));
}

#[test]
fn a_chain_started_one_step_late_does_not_boot_a_forgery() {
    let mut image = Image::hybrid().signed();
    let forged = slh(Holder::Owner).sign_with(&Domain::Pure.wrap(&image.message()), 1);
    image.spx_signature().copy_from_slice(&forged);
    let (flash, device) = (image.bytes(), Device::hybrid());
    let root = words(&slh(Holder::Owner).public_key()[16..]);

    let chains = (0..).zip(transfers(&flash, &device));
    let mut top_chains =
        chains.filter(|(_, seen)| seen.address == hash_register!(CHAIN)).skip(6 * 35);
    let (index, _) = top_chains.find(|(_, seen)| seen.data % 2 == 0).unwrap();

    let (recovered, mut indices) = (Rc::new(RefCell::new(Vec::new())), 0..);
    let sink = recovered.clone();
    let outcome = cairn_model::boot_probed(&flash, &device.otp(), move |transfer| {
        transfer.data += u32::from(indices.next() == Some(index));
        if transfer.address == hash_register!(RESULT) {
            sink.borrow_mut().push(transfer.data);
        }
    });
    assert!(recovered.take().contains(&root[0]), "the fault does lead to the right root");
    assert!(outcome.verdict.is_err());
}

#[test]
fn the_gate_wants_each_verdict_under_a_key_in_otp() {
    let (flash, otp) = (Image::hybrid().signed().bytes(), Device::hybrid().otp());
    for check in [kImageCheckClassical, kImageCheckSpx] {
        let lose =
            move |it: &mut Transfer| it.lost = it.address == COMMAND && it.data & 0xf == check;
        assert_eq!(
            cairn_model::boot_probed(&flash, &otp, lose).verdict,
            Err(kErrorInstructionAccess)
        );
    }
    // The image's own copy of each key matches as well as OTP's does.
    let manifest = Image::hybrid().manifest;
    for own in [offset_of!(manifest_t, public_key) as u32, manifest.extensions[0].offset + 8] {
        let is_spx = own >= kManifestSizeBytes;
        let spx_keys = kOtpBase + kOtpKeyBlock + offset_of!(otp_key_block_t, spx) as u32;
        let outcome = cairn_model::boot_probed(&flash, &otp, move |transfer| {
            if transfer.address == TRUSTED_KEY && (transfer.data >= spx_keys) == is_spx {
                transfer.data = kFlashBase + own;
            }
        });
        assert_eq!(outcome.verdict, Err(kErrorInstructionAccess));
    }
}

/// Slot A leaves good results in one engine, and slot B needs them.
#[test]
fn no_lost_command_lets_a_stale_result_through() {
    let image = Image::prehashed().signed();
    let (bad_ecdsa, bad_spx) = (image.clone().flipped(40, 1), image.clone().flipped(5000, 1));
    let patched = image.flipped(1100, 1);
    let device = Device::prehashed();
    for (a, b) in [(&bad_spx, &bad_ecdsa), (&bad_ecdsa, &bad_spx), (&bad_spx, &patched)] {
        let flash = flash(Some(a), Some(b));
        let seen = transfers(&flash, &device);
        let second_slot = seen.iter().rposition(|seen| seen.address == SELECT);
        let writes: Vec<usize> =
            (second_slot.unwrap()..seen.len()).filter(|&i| seen[i].is_write).collect();
        assert!(writes.len() > 400);
        for index in writes {
            let lose = |transfer: &mut Transfer| transfer.lost = true;
            assert!(!boots_with_fault_at(&flash, &device, index, lose), "{:x?}", seen[index]);
        }
    }
}

/// The other side of the same coin: the checksum covers every command, so none can go missing unseen.
#[test]
fn a_good_image_does_not_boot_if_any_summed_command_is_lost_or_fails() {
    let (flash, device) = (Image::hybrid().signed().bytes(), Device::hybrid());
    let seen = transfers(&flash, &device);
    let end = seen.iter().position(|seen| seen.address == hash_register!(CHECKSUM)).unwrap();
    let start = seen[..end].iter().rposition(|it| it.address == hash_register!(RESET)).unwrap();
    for index in (start..end).filter(|&index| seen[index].is_write) {
        let lose = |transfer: &mut Transfer| transfer.lost = true;
        let fail = |transfer: &mut Transfer| {
            (transfer.address, transfer.data) = (hash_register!(CONFIGURE), 0);
        };
        assert!(!boots_with_fault_at(&flash, &device, index, lose), "{:x?}", seen[index]);
        assert!(!boots_with_fault_at(&flash, &device, index, fail), "{:x?}", seen[index]);
    }
}
