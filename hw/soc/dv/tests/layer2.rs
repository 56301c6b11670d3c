//! What the gate wants beyond the two words, and what a later stage gets from it.

use cairn_gate_dv::Answer::{Granted, Refused, Waits};
use cairn_gate_dv::Step::{Fetch, HandedOff, InRom, Verdicts, Write};
use cairn_gate_dv::*;
use rom_sys::bindings::{kHardenedFalse, kHardenedTrue, kHashPassFirst, kHashPassSecond};

const FIRST: u32 = 0x2000_0000;
const SECOND: u32 = 0x2001_0000;

fn entry(manifest: u32) -> u32 {
    short_code(manifest).start + 4
}

fn try_and_hand_off() -> Vec<Step> {
    [right_words(), settle(), vec![HandedOff(true)]].concat()
}

fn running(manifest: u32) -> Vec<Step> {
    [verify(manifest), try_and_hand_off(), vec![Fetch(entry(manifest)), HandedOff(false)]].concat()
}

fn after(parts: &[Vec<Step>]) -> Gate {
    let mut gate = Gate::with_layer2(SPX_ON, true);
    gate.run(parts);
    gate
}

#[test]
fn the_first_fetch_is_the_entry_point_and_waits_for_the_monitor() {
    let (mut gate, other) = (after(&[verify(FIRST), right_words(), settle()]), entry(FIRST) - 4);
    assert_eq!([gate.ask(entry(FIRST)), gate.ask(other)], [Waits, Refused]);
    gate.step(HandedOff(true));
    assert_eq!([gate.ask(entry(FIRST)), gate.ask(other)], [Granted, Refused]);
    assert!(gate.readable().is_empty());
    gate.step(Fetch(entry(FIRST)));
    assert_eq!(gate.ask(other), Granted);
    assert_eq!(gate.readable(), 0..u32::MAX);
}

#[test]
fn it_wants_each_verdict_that_otp_asks_for() {
    let (valid, none) = (kHardenedTrue, kHardenedFalse);
    for (spx_enable, verdicts, answer) in [
        (SPX_ON, Verdicts(valid, none), Refused),
        (SPX_ON, Verdicts(none, valid), Refused),
        (SPX_ON, Verdicts(valid ^ 1, valid), Refused),
        (SPX_OFF, Verdicts(none, valid), Refused),
        (SPX_OFF, Verdicts(valid, none), Granted),
    ] {
        let mut gate = Gate::with_layer2(spx_enable, true);
        gate.run(&[verify(FIRST), vec![verdicts], try_and_hand_off()]);
        assert_eq!(gate.ask(entry(FIRST)), answer, "{verdicts:x?}");
    }
}

#[test]
fn both_passes_name_one_entry_point_in_the_code() {
    for entries in [[904, 900], [900, 904], [902, 902], [896, 896], [908, 908]] {
        let passes = [(kHashPassFirst, entries[0]), (kHashPassSecond, entries[1])];
        let passes = passes.map(|(pass, entry)| pass_over(FIRST, pass, entry)).concat();
        let mut gate = after(&[verify(FIRST), passes, try_and_hand_off()]);
        assert_eq!(entries.map(|entry| gate.ask(FIRST + entry)), [Refused; 2]);
    }
}

#[test]
fn software_cannot_name_the_range() {
    let mut gate = after(&[verify(FIRST), set_code(short_code(FIRST)), try_and_hand_off()]);
    assert_eq!(gate.ask(entry(FIRST)), Refused);
}

#[test]
fn the_rom_can_neither_open_a_range_nor_arm_it_again() {
    for request in [open_next(SECOND..SECOND + 4), vec![Write(REARM, 0)]] {
        for (in_rom, answer) in [(false, Granted), (true, Refused)] {
            let mut gate = after(&[running(FIRST), vec![InRom(in_rom)], request.clone()]);
            assert_eq!(gate.ask(entry(FIRST)), answer);
        }
    }
}

fn rearmed() -> Vec<Step> {
    [running(FIRST), open_next(SECOND..SECOND + 4), vec![Write(REARM, 0)]].concat()
}

#[test]
fn a_stage_that_arms_it_again_keeps_only_its_own_code_and_signed_bytes() {
    let mut gate = after(&[rearmed()]);
    assert_eq!([gate.ask(entry(FIRST)), gate.ask(SECOND)], [Granted, Refused]);
    assert_eq!(gate.readable(), FIRST + 892..FIRST + 908);
    assert_eq!(gate.run(&[open_next(SECOND..SECOND + 4)]).ask(entry(FIRST)), Refused);
}

#[test]
fn it_has_one_new_try_with_new_witnesses() {
    assert_eq!(after(&[rearmed(), running(SECOND)]).ask(entry(SECOND) - 4), Granted);
    assert_eq!(after(&[rearmed(), try_and_hand_off()]).ask(entry(FIRST)), Refused);
    let mut twice = after(&[rearmed(), words(0, 0), running(SECOND)]);
    assert_eq!(twice.ask(entry(SECOND)), Refused);
}
