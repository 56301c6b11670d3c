//! Where an Earl Grey's ROM decides otherwise than Cairn's. This is read from its source, and has
//! been run against no chip.

use std::mem::offset_of;

use cairn_formats::{Chip, Device, Flash, Image, LifeCycle, Slot};
use cairn_schemes::Domain;
use rom_sys::bindings::{self as rom, otp_key_states_t};

use crate::{SlotVerdict, Verdict, diagnosis};

const ERROR_IMMUTABLE_SECTION: u32 = 0x034d_5203;

/// Takes the verdicts of Cairn's ROM, and leaves the Earl Grey's.
pub(crate) fn amend(
    verdict: &mut Verdict,
    slots: &mut [SlotVerdict; 2],
    flash: &Flash,
    device: &Device,
) {
    if device.rom_exec_en() == Some(0) {
        let reason = "CREATOR_SW_CFG_ROM_EXEC_EN is 0, so the ROM halts at its start, and gives no fault.\n\
            Set it to 0xffffffff, as the last step of provisioning does.";
        *verdict = Verdict { booted: false, slot: None, fault: None, reason: reason.into() };
        for own in slots {
            (own.accepted, own.fault, own.reason) = (false, None, reason.into());
        }
        return;
    }
    if verdict.fault == Some(rom::kErrorBadKeyBlock) {
        return;
    }
    let amended = slots.clone().map(|own| match device.chip() {
        Chip::EarlGreyA1 => on_a1(own, flash, device),
        _ => on_a2(own, flash, device),
    });
    if amended != *slots {
        *verdict = choose(&amended, flash);
        *slots = amended;
    }
}

pub(crate) fn unjudged(device: &Device) -> Vec<String> {
    let always = [
        "Boot data in flash. It can raise the minimum version, and a chip in prod that has none boots only if CREATOR_SW_CFG_DEFAULT_BOOT_DATA_IN_PROD_EN is on.",
        "The OTP items for alerts, entropy, clocks, the core and the reset reason. A wrong one can stop the ROM.",
    ];
    let exec_en = "CREATOR_SW_CFG_ROM_EXEC_EN, which is not given. The ROM halts while it is 0.";
    let exec_en = device.rom_exec_en().is_none().then_some(exec_en);
    always.into_iter().chain(exec_en).map(Into::into).collect()
}

/// The newer slot is tried first, and a trap is final.
fn choose(slots: &[SlotVerdict; 2], flash: &Flash) -> Verdict {
    let [a, b] = Slot::BOTH.map(|slot| {
        let manifest = Image::from_bytes(flash.slot(slot).into()).map(|image| image.manifest());
        manifest.ok().map(|it| (it.security_version, it.version_major, it.version_minor))
    });
    let (first, second) = if a < b { (&slots[1], &slots[0]) } else { (&slots[0], &slots[1]) };
    let is_final = first.accepted || first.fault == Some(rom::kErrorIllegalInstruction);
    let last = if is_final { first } else { second };
    match last.accepted {
        true => Verdict::booted(last.slot),
        false => {
            Verdict { booted: false, slot: None, fault: last.fault, reason: last.reason.clone() }
        }
    }
}

/// A2 checks each slot's immutable section, and its fault replaces any that is not a trap.
fn on_a2(own: SlotVerdict, flash: &Flash, device: &Device) -> SlotVerdict {
    match wrong_immutable_section(flash, own.slot, device) {
        Some(_) if own.fault == Some(rom::kErrorIllegalInstruction) => own,
        Some(_) if own.erased => SlotVerdict { fault: Some(ERROR_IMMUTABLE_SECTION), ..own },
        Some(cause) if own.accepted => own.refused(ERROR_IMMUTABLE_SECTION, cause),
        Some(cause) => {
            let reason = format!("{cause}\nIt would be refused without that too. {}", own.reason);
            own.refused(ERROR_IMMUTABLE_SECTION, reason)
        }
        None => own,
    }
}

/// A1 checks the immutable section only of the slot that it has chosen, and traps.
fn on_a1(mut own: SlotVerdict, flash: &Flash, device: &Device) -> SlotVerdict {
    let slot = own.slot;
    if matches!(device.life_cycle(), Some(LifeCycle::TestUnlocked | LifeCycle::Rma)) {
        let again = SlotVerdict::of(flash, slot, &without_dev_keys(device));
        if let Some(fault) = again.fault.filter(|&fault| Some(fault) != own.fault) {
            let reason = "The image has a dev key, which an Earl Grey A1 takes only in the life-cycle state dev.\n\
                Sign again with a test or prod key.";
            return own.refused(fault, reason.into());
        }
    }
    let reaches_spx = own.accepted || own.fault == Some(rom::kErrorBadSpxSignature);
    match (reaches_spx && device.checks_spx()).then(|| diagnosis::spx_domains(flash, slot, device))
    {
        Some(Some((Domain::PrehashReversed, Some(Domain::PrehashReversed)))) => {
            own = SlotVerdict::of(
                flash,
                slot,
                &with_word(device, rom::kOtpSpxEnable, rom::kSpxSuccess),
            );
        }
        Some(Some((Domain::PrehashReversed, _))) => {
            let fault = rom::kErrorBadSpxSignature;
            own = own.refused(fault, diagnosis::cause(flash, slot, device, fault));
        }
        _ => {}
    }
    match wrong_immutable_section(flash, slot, device).filter(|_| own.accepted) {
        Some(cause) => own.refused(rom::kErrorIllegalInstruction, cause),
        None => own,
    }
}

fn wrong_immutable_section(flash: &Flash, slot: Slot, device: &Device) -> Option<String> {
    let section = device.immutable_section()?;
    let (start, length) = (section.start, section.length);
    let found = match section.hash_in(flash.slot(slot)) {
        Some(hash) if hash == section.hash() => return None,
        Some(hash) => format!("the image's is {}", hex::encode(hash)),
        None => "they are not inside the slot".into(),
    };
    Some(format!(
        "OTP fixes an immutable section of {length} bytes at {start:#x}, by the hash {}, and {found}.\n\
         Build the first stage with the section that the device was provisioned for.",
        hex::encode(section.hash())
    ))
}

fn without_dev_keys(device: &Device) -> Device {
    let (block, _) = device.keys();
    let classical =
        (offset_of!(otp_key_states_t, classical), block.classical.map(|slot| slot.type_));
    let spx = (offset_of!(otp_key_states_t, spx), block.spx.map(|slot| slot.type_));
    let states = [classical, spx]
        .into_iter()
        .flat_map(|(offset, types)| (rom::kOtpKeyStates + offset as u32..).step_by(4).zip(types));
    let dev_states = states.filter(|&(_, key_type)| key_type == rom::kKeyTypeDev);
    dev_states
        .fold(device.clone(), |device, (state, _)| with_word(&device, state, rom::kKeyStateBlank))
}

fn with_word(device: &Device, address: u32, word: u32) -> Device {
    let mut otp = *device.otp();
    otp[address as usize..][..4].copy_from_slice(&word.to_le_bytes());
    Device::from_otp(device.chip(), otp)
}
