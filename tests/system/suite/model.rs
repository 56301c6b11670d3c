//! The register-level model against the whole SoC.

use cairn_model::{Chip, Guards};
use cairn_test_cases::*;

use crate::run::*;

/// Gives the model each access that the core made. It must answer as the RTL did.
pub fn replay(flash: &[u8], device: &Device, boot: &cairn_sim::Boot) -> Chip {
    let mut chip = Chip::with_layer2(flash, &device.otp(), Some(Guards::ALL));
    let mut entry = boot.entry;
    for access in &boot.run.accesses {
        if let Some(address) = entry.take_if(|_| access.cycle > boot.cycles) {
            assert!(chip.enter(address), "the model's gate is shut");
        }
        assert_eq!(access.byte_enables, 0xf, "{access:x?}");
        let answer = match access.write {
            true => chip.write(access.address, access.data).map(|()| access.data),
            false => chip.read(access.address),
        };
        assert_eq!(answer, (!access.error).then_some(access.data), "{access:x?}");
    }
    assert!(entry.is_none_or(|address| chip.enter(address)), "the model's gate is shut");
    assert_eq!(chip.console(), boot.run.console);
    chip
}

#[test]
fn the_model_answers_every_access_of_a_boot_as_the_rtl_does() {
    let hybrid = Image::hybrid().signed();
    let rsa = Image::looping(Classical::Rsa, Image::prehashed().spx).signed();
    let rsa_device = Device::prehashed().with(|device| device.provision(1, Classical::Rsa));
    let (bad_ecdsa, bad_spx) = (hybrid.clone().flipped(40, 1), hybrid.clone().flipped(5000, 1));
    for (a, b, device, wait_states, verdict) in [
        (&hybrid, None, Device::hybrid(), 0, Ok(Slot::A)),
        (&rsa, None, rsa_device, 1, Ok(Slot::A)),
        (&bad_spx, Some(&hybrid), Device::hybrid(), 5, Ok(Slot::B)),
        (&bad_ecdsa, None, Device::classical(), 2, Err(0x07535603)),
    ] {
        let mut options = quick();
        (options.record_accesses, options.flash_wait_states) = (true, wait_states);
        let flash = flash(Some(a), b);
        let boot = cairn_sim::boot(&flash, &device.otp(), &options).unwrap();
        assert_eq!(verdict_of(&boot), verdict);
        assert!(boot.run.accesses.len() > 1000);

        let mut chip = replay(&flash, &device, &boot);
        let code_end = boot.entry.map_or(0x2000_0400, |entry| entry + 256);
        assert!(!chip.fetch(code_end));
    }
}
