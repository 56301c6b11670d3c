//! What firmware can and cannot do once it is running.

use cairn_sim::End;
use cairn_test_cases::*;
use rom_sys::bindings::*;

use crate::model::replay;
use crate::run::*;

/// As in probe.c.
#[derive(Clone, Copy, Debug)]
enum Attempt {
    FindSelf,
    ReadOwnManifest,
    RunData,
    RunSram,
    RunPhysicalCopy,
    RunDataWithGateOnly,
    RunDataWithEpmpOnly,
    RunDataWithBoth,
    WriteFlash,
    ReadUnmapped,
    ReadWindow,
    Break,
    Return,
    UseBlankSram,
}

/// `li a0, 21; ret`
const DATA: [u8; 4] = [0x55, 0x45, 0x82, 0x80];
const VERSION: u32 = 0x600d;

fn in_slot(slot: Slot, image: &[u8]) -> Vec<u8> {
    [&vec![0xff; slot as usize * kSlotSizeBytes as usize], image].concat()
}

/// The firmware's exit status, or the fault that ended it.
fn outcome(attempt: Attempt, slot: Slot, address_translation: u32) -> Result<u32, u32> {
    let mut code = built_file("CAIRN_PROBE_BIN");
    code.resize(code.len().next_multiple_of(4), 0);
    code.extend(DATA);
    let image = Image::new(&code, Classical::Ecdsa(Holder::Owner), None).with(|m| {
        m.code_end -= 4;
        (m.version_major, m.version_minor) = (VERSION, attempt as u32);
        m.address_translation = address_translation;
    });
    let flash = in_slot(slot, &image.signed().bytes());
    let boot = cairn_sim::boot(&flash, &Device::classical().otp(), &quick()).unwrap();
    assert_eq!(verdict_of(&boot), Ok(slot));
    match boot.run.end {
        End::Exited { status } => Ok(status),
        End::Halted { fault, .. } => {
            let console = String::from_utf8_lossy(&boot.run.console);
            assert!(console.contains(&format!("BFV:{fault:08x}\r\n")), "{console}");
            Err(fault)
        }
        end => panic!("{attempt:?} {end}"),
    }
}

fn direct(attempt: Attempt) -> Result<u32, u32> {
    outcome(attempt, Slot::A, kHardenedFalse)
}

#[test]
fn either_slot_runs_at_its_own_address_or_in_the_window() {
    for (slot, address) in [(Slot::A, 0x2000_0000), (Slot::B, 0x2008_0000)] {
        assert_eq!(outcome(Attempt::FindSelf, slot, kHardenedFalse), Ok(address));
        assert_eq!(outcome(Attempt::FindSelf, slot, kHardenedTrue), Ok(0x9000_0000));
        assert_eq!(outcome(Attempt::ReadOwnManifest, slot, kHardenedTrue), Ok(VERSION));
    }
    assert_eq!(direct(Attempt::ReadWindow), Err(kErrorLoadAccess), "it is closed unless asked for");
}

#[test]
fn sram_that_was_never_written_can_be_read_and_stored_to_by_the_byte() {
    assert_eq!(direct(Attempt::UseBlankSram), Ok(0x1234_5a00));
}

#[test]
fn only_the_code_may_run() {
    for translation in [kHardenedFalse, kHardenedTrue] {
        for attempt in [Attempt::RunData, Attempt::RunSram] {
            assert_eq!(outcome(attempt, Slot::A, translation), Err(kErrorInstructionAccess));
        }
    }
    let physical = outcome(Attempt::RunPhysicalCopy, Slot::A, kHardenedTrue);
    assert_eq!(physical, Err(kErrorInstructionAccess));
}

#[test]
fn a_further_range_needs_both_the_gate_and_epmp() {
    assert_eq!(direct(Attempt::RunDataWithGateOnly), Err(kErrorInstructionAccess));
    assert_eq!(direct(Attempt::RunDataWithEpmpOnly), Err(kErrorInstructionAccess));
    assert_eq!(direct(Attempt::RunDataWithBoth), Ok(21));
}

#[test]
fn a_trap_or_a_return_ends_in_shutdown() {
    assert_eq!(direct(Attempt::WriteFlash), Err(0x07495202));
    assert_eq!(direct(Attempt::ReadUnmapped), Err(0x05495202));
    assert_eq!(direct(Attempt::Break), Err(0x03495202));
    assert_eq!(direct(Attempt::Return), Err(0x014d5209));
}

#[test]
fn the_example_first_stage_starts_its_second_stage_from_either_slot() {
    let key = cairn::PrivateKey::generate(cairn::Algorithm::EcdsaP256).unwrap();
    let stored = words(&key.public_key().stored_bytes()).try_into().unwrap();
    let device = Device::classical().with(|device| device.classical[0].key = stored);
    let firmware = cairn::Firmware::from_bytes(&built_file("CAIRN_TWO_STAGE_ELF")).unwrap();
    let spec = cairn::Spec::from_bytes(&built_file("CAIRN_TWO_STAGE_SPEC"), "".as_ref()).unwrap();
    let keys = cairn::KeySet::new([key]).unwrap();
    let image = cairn::sign(&firmware, &spec, &keys, cairn::Domain::Pure).unwrap().image;
    assert!(image.manifest().code_end < image.manifest().signed_region_end);

    let mut options = cairn_sim::Options::default();
    options.record_accesses = true;
    for slot in [Slot::A, Slot::B] {
        let flash = in_slot(slot, image.bytes());
        let boot = cairn_sim::boot(&flash, &device.otp(), &options).unwrap();
        assert_eq!(boot.run.end, End::Exited { status: 0 });
        assert!(boot.run.console.ends_with(b"First stage\r\nSecond stage\r\n"));
        replay(&flash, &device, &boot);
    }
}
