//! Layer 2 on the RTL, as a later stage meets it once it has armed the gate again.

use cairn_sim::End;
use cairn_test_cases::*;
use rom_sys::bindings::*;

use crate::run::*;

/// As in stage.c.
#[derive(Clone, Copy, Debug)]
enum Attempt {
    StartNext,
    StartPastEntry,
    StartUnchecked,
    StartAfterNewPass,
    StartAfterNewSelection,
    StartAfterOnePass,
    ReadSigned,
    ReadUnsigned,
    ReadOperand,
    ReadChecksum,
    ReadFieldTwice,
    BranchOnField,
    StoreField,
    FieldAsAddress,
    ReturnElsewhere,
    ReturnWithOtherSp,
    MoveStack,
    JumpWithinStage,
    WriteOtherCsr,
    WriteSealedEpmp,
    WriteSealedWindow,
}

/// `nop; li a0, 21; lui a1, 0x40400; sw a0, 8(a1)`, which writes EXIT.
const NEXT_CODE: [u32; 4] = [0x13, 0x0150_0513, 0x4040_05b7, 0x00a5_a423];

/// The device does not know this key. The stage carries it.
const NEXT_KEY: Classical = Classical::Ecdsa(Holder::Attacker);

fn next_image() -> Image {
    Image::new(bytemuck::cast_slice(&NEXT_CODE), NEXT_KEY, None).signed()
}

/// The stage ends with the next image's key, of which `unsigned_bytes` lie outside its signed region.
fn ending_with(attempt: Attempt, next: &Image, unsigned_bytes: u32) -> End {
    let mut code = built_file("CAIRN_STAGE_BIN");
    code.resize(code.len().next_multiple_of(4), 0);
    code.extend(bytemuck::cast_slice(&NEXT_KEY.public_key()));
    let stage = Image::new(&code, Classical::Ecdsa(Holder::Owner), None).with(|m| {
        m.code_end -= 64;
        m.signed_region_end -= unsigned_bytes;
        (m.version_major, m.version_minor) = (kFlashBase + m.code_end, attempt as u32);
    });
    let flash = flash(Some(&stage.signed()), Some(next));
    let boot = cairn_sim::boot(&flash, &Device::classical().otp(), &quick()).unwrap();
    assert_eq!(verdict_of(&boot), Ok(Slot::A));
    match boot.run.end {
        End::Halted { fault, .. } => End::Halted { fault, trap_pc: 0 },
        end => end,
    }
}

fn ending(attempt: Attempt) -> End {
    ending_with(attempt, &next_image(), 0)
}

const REFUSED_FETCH: End = End::Halted { fault: kErrorInstructionAccess, trap_pc: 0 };

#[test]
fn a_stage_starts_the_next_under_a_key_that_it_carries_signed() {
    assert_eq!(ending(Attempt::StartNext), End::Exited { status: 21 });
    assert_eq!(ending(Attempt::StartPastEntry), REFUSED_FETCH);
}

#[test]
fn a_key_that_nobody_signed_gives_no_verdict() {
    assert_eq!(ending_with(Attempt::StartNext, &next_image(), 1), REFUSED_FETCH);
}

#[test]
fn the_right_words_open_nothing_without_a_verdict() {
    assert_eq!(ending(Attempt::StartUnchecked), REFUSED_FETCH);
    assert_eq!(ending_with(Attempt::StartNext, &next_image().flipped(1027, 1), 0), REFUSED_FETCH);
}

#[test]
fn a_verdict_is_for_the_passes_and_operands_before_it() {
    use Attempt::*;
    for attempt in [StartAfterNewPass, StartAfterNewSelection, StartAfterOnePass] {
        assert_eq!(ending(attempt), REFUSED_FETCH, "{attempt:?}");
    }
}

#[test]
fn the_firewall_leaves_a_stage_only_its_own_signed_bytes() {
    use Attempt::*;
    assert_eq!(ending(ReadSigned), End::Exited { status: kIdentifierRomExt });
    for attempt in [ReadUnsigned, ReadOperand, ReadChecksum, ReadFieldTwice] {
        let refused = End::Halted { fault: kErrorLoadAccess, trap_pc: 0 };
        assert_eq!(ending(attempt), refused, "{attempt:?}");
    }
}

#[test]
fn the_monitor_lets_a_word_of_the_image_reach_only_a_branch() {
    assert_eq!(ending(Attempt::BranchOnField), End::Exited { status: 1 });
    assert_eq!([Attempt::StoreField, Attempt::FieldAsAddress].map(ending), [End::Alert; 2]);
}

#[test]
fn the_monitor_holds_returns_jumps_and_the_stack() {
    use Attempt::*;
    let attempts = [ReturnElsewhere, ReturnWithOtherSp, MoveStack, JumpWithinStage];
    assert_eq!(attempts.map(ending), [End::Alert; 4]);
}

#[test]
fn the_monitor_seals_the_mapping() {
    use Attempt::*;
    assert_eq!([WriteOtherCsr, WriteSealedEpmp, WriteSealedWindow].map(ending), [End::Alert; 3]);
}
