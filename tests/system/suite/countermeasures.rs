//! Images that are one fault from booting on a naive ROM, against faults on the ROM's bus.
//!
//! Where it can, a test first applies its fault to both copies of the doubled work, and sees the
//! image boot: so the fault is the right one, and the second copy is what stops it.

use std::cell::RefCell;
use std::rc::Rc;

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::Transfer;
use rom_sys::bindings::*;

fn transfers(flash: &[u8], device: &Device) -> Vec<Transfer> {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let sink = seen.clone();
    rom_sys::boot_probed(flash, &device.otp(), move |transfer| sink.borrow_mut().push(*transfer));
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
    rom_sys::boot_probed(flash, &device.otp(), probe).verdict.is_ok()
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
    assert!(rom_sys::boot_probed(&flash, &device.otp(), misread).verdict.is_ok());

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
    let life_cycle = std::mem::offset_of!(otp_t, LIFE_CYCLE) as u32;
    check(&image, |device| device.classical[0].type_ = kKeyTypeDev, life_cycle, kRawDev);

    let elsewhere = Image::hybrid().with(|m| {
        (m.usage_constraints.selector_bits, m.usage_constraints.device_id[0]) = (1, 0xe15e);
    });
    check(&elsewhere.signed(), |_| {}, kOtpDeviceId, 0xe15e);
}

#[test]
fn the_gate_reads_the_enable_word_for_itself() {
    let enable = kOtpBase + std::mem::offset_of!(otp_t, SPX_ENABLE) as u32;
    let (flash, otp) = (Image::classical().signed().bytes(), Device::hybrid().otp());
    let outcome = rom_sys::boot_probed(&flash, &otp, move |transfer| {
        if transfer.address == enable {
            transfer.data = kSpxSuccess;
        }
    });
    assert_eq!(outcome.verdict, Err(kErrorInstructionAccess));
}

#[test]
fn hashing_the_genuine_twin_does_not_boot_a_patched_image() {
    for (genuine, device) in
        [(Image::hybrid(), Device::hybrid()), (Image::prehashed(), Device::prehashed())]
    {
        let genuine = genuine.signed();
        // The twin's manifest is spoilt, so that it cannot boot in its own right.
        let twin = genuine.clone().with(|m| m.identifier = 0);
        let flash = flash(Some(&genuine.flipped(1100, 1)), Some(&twin));
        let redirect = |transfer: &mut Transfer| {
            if transfer.address == hash_register!(SOURCE) && transfer.data == kFlashBase + 1024 {
                transfer.data += kSlotSizeBytes;
            }
        };
        // Even when every pass is redirected, the address checksum tells.
        assert_eq!(on_host(&flash, &device), Err(kErrorBadIdentifier));
        assert!(rom_sys::boot_probed(&flash, &device.otp(), redirect).verdict.is_err());
    }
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

    let (recovered, mut indices) = (Rc::new(RefCell::new(0)), 0..);
    let sink = recovered.clone();
    let outcome = rom_sys::boot_probed(&flash, &device.otp(), move |transfer| {
        transfer.data += u32::from(indices.next() == Some(index));
        if transfer.address == hash_register!(RESULT) {
            sink.replace(transfer.data);
        }
    });
    assert_eq!(recovered.take(), root[0], "the fault does lead to the right root");
    assert!(outcome.verdict.is_err());
}

#[test]
fn a_key_swapped_on_its_way_to_the_engine_is_noticed() {
    let attacker = Classical::Ecdsa(Holder::Attacker);
    let image = Image { classical: attacker, ..Image::classical() }.signed();
    let key_register = kBignumBase + kBignumKey;
    let (key, result) = (attacker.public_key(), Rc::new(RefCell::new(0)));
    let sink = result.clone();
    let outcome =
        rom_sys::boot_probed(&image.bytes(), &Device::classical().otp(), move |transfer| {
            let index = transfer.address.wrapping_sub(key_register) as usize / 4;
            if transfer.is_write && index < key.len() {
                transfer.data = key[index];
            } else if transfer.address == kBignumBase + kBignumResult {
                sink.replace(transfer.data);
            }
        });
    assert_eq!(result.take(), image.manifest.signature[0], "the engine does recover r");
    assert_eq!(outcome.verdict, Err(kErrorBadEcdsaSignature));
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
        let second_slot = seen.iter().position(|seen| seen.address == kFlashBase + kSlotSizeBytes);
        let writes: Vec<usize> =
            (second_slot.unwrap()..seen.len()).filter(|&i| seen[i].is_write).collect();
        assert!(writes.len() > 400);
        for index in writes {
            let lose = |transfer: &mut Transfer| transfer.lost = true;
            assert!(!boots_with_fault_at(&flash, &device, index, lose), "{:x?}", seen[index]);
        }
    }
}

/// The other side of the same coin: the audit covers every command, so none can go missing unseen.
#[test]
fn a_good_image_does_not_boot_if_any_audited_command_is_lost_or_fails() {
    let (flash, device) = (Image::hybrid().signed().bytes(), Device::hybrid());
    let seen = transfers(&flash, &device);
    let start = seen.iter().rposition(|seen| seen.address == hash_register!(RESET)).unwrap();
    let commands =
        (start..seen.len()).filter(|&i| seen[i].is_write && seen[i].address >= kHashBase);
    for index in commands.filter(|&i| seen[i].data != 0 || seen[i].address < kBignumBase) {
        let lose = |transfer: &mut Transfer| transfer.lost = true;
        let fail = |transfer: &mut Transfer| {
            (transfer.address, transfer.data) = (hash_register!(CONFIGURE), 0);
        };
        assert!(!boots_with_fault_at(&flash, &device, index, lose), "{:x?}", seen[index]);
        assert!(!boots_with_fault_at(&flash, &device, index, fail), "{:x?}", seen[index]);
    }
}
