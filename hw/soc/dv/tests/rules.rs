//! What opens the gate, and one test for each thing that must not.

use std::ops::Range;

use cairn_gate_dv::Answer::{Granted, Refused, Waits};
use cairn_gate_dv::Step::{Alert, Fetch, Read, Write};
use cairn_gate_dv::*;
use rom_sys::bindings::{
    kClassicalSuccess, kHashPassFirst, kHashPassNone, kHashPassSecond, kSpxSuccess, kUnlockWord,
};

const STAGE: Range<u32> = 0x2001_0000..0x2001_0100;

fn prepare() -> Vec<Step> {
    [hash_twice(CODE), set_code(CODE)].concat()
}

fn open() -> Vec<Step> {
    [prepare(), right_words(), settle()].concat()
}

fn running() -> Vec<Step> {
    [open(), vec![Fetch(CODE.start)]].concat()
}

/// Refused now, and still after a try that would have opened a fresh gate.
#[track_caller]
fn assert_shut_with(spx_enable: u32, parts: &[Vec<Step>]) {
    let mut gate = Gate::new(spx_enable);
    assert_eq!(gate.run(parts).run(&[settle()]).ask(CODE.start), Refused);
    assert_eq!(gate.run(&[open()]).ask(CODE.start), Refused);
    gate.reset(spx_enable);
    assert_eq!(gate.run(&[open()]).ask(CODE.start), Granted);
}

#[track_caller]
fn assert_shut(parts: &[Vec<Step>]) {
    assert_shut_with(SPX_ON, parts);
}

#[test]
fn opens_for_the_code_alone_and_a_refusal_costs_nothing() {
    let mut gate = Gate::new(SPX_ON);
    gate.run(&[hash_twice(CODE.start - 8..CODE.end + 8), set_code(CODE), right_words(), settle()]);
    for (address, answer) in [
        (CODE.start - 4, Refused),
        (CODE.start, Granted),
        (CODE.end, Refused),
        (CODE.end - 4, Granted),
    ] {
        assert_eq!(gate.ask(address), answer, "{address:#x}");
        gate.step(Fetch(address));
    }
}

#[test]
fn refuses_until_the_try_then_stalls_for_an_alert() {
    let mut gate = Gate::new(SPX_ON);
    for step in [prepare(), right_words()].concat() {
        assert_eq!(gate.ask(CODE.start), Refused);
        gate.step(step);
    }
    for _ in 0..SETTLE_CYCLES {
        assert_eq!(gate.ask(CODE.start), Waits);
        gate.step(Fetch(CODE.start));
    }
    assert_eq!(gate.ask(CODE.start), Granted);
}

#[test]
fn word_that_is_only_partly_in_the_range() {
    let mut gate = Gate::new(SPX_ON);
    gate.run(&[hash_twice(CODE), set_code(CODE.start + 1..CODE.end - 1), right_words(), settle()]);
    assert_eq!([gate.ask(CODE.start), gate.ask(CODE.end - 4)], [Refused; 2]);
}

#[test]
fn enable_word_stands_in_when_slh_dsa_is_off() {
    let mut gate = Gate::new(SPX_OFF);
    assert_eq!(
        gate.run(&[prepare(), words(kClassicalSuccess, 0), settle()]).ask(CODE.start),
        Granted
    );
}

#[test]
fn enable_word_that_is_nearly_the_off_word() {
    for bit in 0..32 {
        assert_shut_with(SPX_OFF ^ 1 << bit, &[prepare(), words(kClassicalSuccess, 0)]);
    }
}

#[test]
fn wrong_classical_word() {
    for (bit, enable) in (0..32).flat_map(|bit| [(bit, SPX_ON), (bit, SPX_OFF)]) {
        assert_shut_with(enable, &[prepare(), words(kClassicalSuccess ^ 1 << bit, kSpxSuccess)]);
    }
}

#[test]
fn wrong_spx_word() {
    for bit in 0..32 {
        assert_shut(&[prepare(), words(kClassicalSuccess, kSpxSuccess ^ 1 << bit)]);
    }
}

#[test]
fn wrong_words_that_make_the_unlock_word() {
    for classical in [0, kUnlockWord, kSpxSuccess, !kClassicalSuccess] {
        assert_shut(&[prepare(), words(classical, classical ^ kUnlockWord)]);
    }
}

#[test]
fn spx_word_first() {
    assert_shut(&[prepare(), vec![Write(SPX_WORD, kSpxSuccess)], right_words()]);
}

#[test]
fn classical_word_repeated() {
    assert_shut(&[prepare(), vec![Write(CLASSICAL_WORD, kClassicalSuccess)], right_words()]);
}

#[test]
fn word_after_the_try() {
    for word in right_words() {
        assert_shut(&[open(), vec![word]]);
    }
}

#[test]
fn range_written_after_the_try() {
    for write in set_code(CODE) {
        for before in [[prepare(), right_words()].concat(), open(), running()] {
            assert_shut(&[before, vec![write]]);
        }
    }
}

#[test]
fn range_not_wholly_written() {
    for missing in 0..4 {
        let mut writes = set_code(CODE);
        writes.remove(missing);
        assert_shut(&[hash_twice(CODE), writes, right_words()]);
    }
}

#[test]
fn copies_disagree() {
    for register in [CODE_START, CODE_END].concat() {
        assert_shut(&[prepare(), vec![Write(register, CODE.start + 4)], right_words()]);
    }
}

#[test]
fn empty_range() {
    for range in [CODE.start..CODE.start, Range { start: CODE.end, end: CODE.start }] {
        // A gate that had opened on nothing would stall here.
        let mut gate = Gate::new(SPX_ON);
        assert_eq!(
            gate.run(&[hash_twice(CODE), set_code(range), right_words()]).ask(CODE.start),
            Refused
        );
    }
}

#[test]
fn code_not_covered_by_one_pass() {
    let late = CODE.start + 4..CODE.end;
    let short = CODE.start..CODE.end - 4;
    for (full, partial) in [(kHashPassFirst, kHashPassSecond), (kHashPassSecond, kHashPassFirst)] {
        for range in [0..0, late.clone(), short.clone()] {
            assert_shut(&[hash(CODE, full), hash(range, partial), set_code(CODE), right_words()]);
        }
    }
}

#[test]
fn fetches_outside_a_pass_count_for_nothing() {
    for pass in [kHashPassNone, 3] {
        assert_shut(&[hash(CODE, pass), set_code(CODE), right_words()]);
        let mut gate = Gate::new(SPX_ON);
        assert_eq!(
            gate.run(&[prepare(), hash(STAGE, pass), right_words(), settle()]).ask(CODE.start),
            Granted
        );
    }
}

#[test]
fn pass_with_a_hole() {
    let holed = [hash_twice(CODE.start..CODE.start + 4), hash_twice(CODE.end..CODE.end + 4)];
    assert_shut(&[holed.concat(), set_code(CODE), right_words()]);
}

#[test]
fn pass_over_another_slot_since() {
    assert_shut(&[
        prepare(),
        hash_twice(CODE.start + 0x8_0000..CODE.end + 0x8_0000),
        right_words(),
    ]);
}

#[test]
fn alert_in_any_cycle() {
    for cycle in 0..=running().len() {
        let mut steps = running();
        steps.insert(cycle, Alert);
        assert_shut(&[steps]);
    }
}

#[test]
fn running_code_opens_three_further_ranges() {
    let stage = |i: u32| STAGE.start + i * 0x1000..STAGE.end + i * 0x1000;
    let mut gate = Gate::new(SPX_ON);
    gate.run(&[running()]);
    for range in (0..3).map(stage) {
        assert_eq!(gate.run(&[vec![Write(NEXT_START, range.start)]]).ask(range.start), Refused);
        gate.step(Write(NEXT_END, range.end));
    }
    for range in (0..3).map(stage).chain([CODE]) {
        let answers =
            [range.start - 4, range.start, range.end - 4, range.end].map(|at| gate.ask(at));
        assert_eq!(answers, [Refused, Granted, Granted, Refused]);
    }
    gate.step(Alert);
    assert_eq!(gate.ask(STAGE.start), Refused);
}

#[test]
fn fourth_further_range() {
    assert_shut(&[running(), open_next(STAGE).repeat(4)]);
}

#[test]
fn further_range_before_the_code_runs() {
    for write in open_next(STAGE) {
        assert_shut(&[vec![write]]);
        assert_shut(&[open(), vec![write]]);
        assert_shut(&[open(), vec![Fetch(CODE.end), write]]);
    }
}

#[test]
fn further_range_that_is_empty_or_has_no_start() {
    assert_shut(&[running(), open_next(STAGE.start..STAGE.start)]);
    assert_shut(&[running(), vec![Write(NEXT_END, STAGE.end)]]);
    assert_shut(&[running(), open_next(STAGE), vec![Write(NEXT_END, STAGE.end + 4)]]);
}

#[test]
fn reads_and_unknown_offsets_are_bus_errors_and_no_more() {
    let mut gate = Gate::new(SPX_ON);
    for step in [Read(CLASSICAL_WORD), Read(CODE_END[1]), Write(0x34, 0), Write(0x804, 0)] {
        assert!(gate.step(step), "{step:x?}");
    }
    assert_eq!(gate.run(&[open()]).ask(CODE.start), Granted);
}
