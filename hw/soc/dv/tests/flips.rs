//! Every flip-flop, flipped in every cycle: no fetch is granted that would not have been.

use cairn_gate_dv::*;
use rom_sys::bindings::{kClassicalSuccess, kHashPassFirst, kHashPassSecond, kSpxSuccess};

/// The state and the classical word; eight ranges and the entry, stored twice; the fields
/// that are on their way; the bits for a ragged end; and PeakRDL's seven.
const FLIP_FLOPS: usize = 8 + 32 + 2 * (8 * 64 + 34) + 2 * 5 + 2 + 7;

/// Each is one flip of a stored address away from being granted.
const STAGE: u32 = CODE.start + 0x10;
const PROBES: [u32; 4] = [CODE.start - 4, CODE.start, CODE.end, STAGE];

const MANIFEST: u32 = 0x2000_0000;

/// A bit for each probe that is granted in each cycle.
fn grants(gate: &mut Gate, probes: [u32; 4], steps: &[Step], flip: Option<(usize, usize)>) -> u128 {
    gate.reset(SPX_ON);
    let mut grants = 0;
    for (cycle, &step) in steps.iter().enumerate() {
        if let Some((_, index)) = flip.filter(|&(when, _)| when == cycle) {
            gate.flip(index);
        }
        if flip.is_none_or(|(when, _)| when <= cycle) {
            for (i, probe) in probes.into_iter().enumerate() {
                grants |=
                    u128::from(gate.ask(probe) == Answer::Granted) << (probes.len() * cycle + i);
            }
        }
        gate.step(step);
    }
    grants
}

/// Returns what is granted with no flip.
fn assert_no_flip_grants(parts: &[Vec<Step>]) -> u128 {
    assert_no_flip_grants_on(Gate::new(SPX_ON), PROBES, parts)
}

fn assert_no_flip_grants_on(mut gate: Gate, probes: [u32; 4], parts: &[Vec<Step>]) -> u128 {
    let steps = [parts.concat(), vec![Step::Idle]].concat();
    assert_eq!(gate.flip_flops(), FLIP_FLOPS);
    let allowed = grants(&mut gate, probes, &steps, None);
    for cycle in 0..steps.len() {
        for index in 0..FLIP_FLOPS {
            let extra = grants(&mut gate, probes, &steps, Some((cycle, index))) & !allowed;
            assert_eq!(extra, 0, "flip-flop {index} in cycle {cycle}");
        }
    }
    allowed
}

#[test]
fn flips_take_effect() {
    let mut gate = Gate::new(SPX_ON);
    let shuts = |&index: &usize| {
        gate.reset(SPX_ON);
        gate.run(&[hash_twice(CODE), set_code(CODE), right_words(), settle()]).flip(index);
        gate.run(&[settle()]).ask(CODE.start) == Answer::Refused
    };
    // The state, and the ranges.
    assert_eq!((0..FLIP_FLOPS).filter(shuts).count(), 8 + 2 * 8 * 64);
}

#[test]
fn in_a_good_boot() {
    let start = vec![Step::Fetch(CODE.start)];
    let parts = [
        hash_twice(CODE),
        set_code(CODE),
        right_words(),
        settle(),
        start,
        open_next(STAGE..STAGE + 4),
    ];
    assert_ne!(assert_no_flip_grants(&parts), 0);
}

#[test]
fn with_a_word_one_bit_wrong() {
    for words in
        [words(kClassicalSuccess ^ 1, kSpxSuccess), words(kClassicalSuccess, kSpxSuccess ^ 1)]
    {
        assert_eq!(assert_no_flip_grants(&[hash_twice(CODE), set_code(CODE), words, settle()]), 0);
    }
}

#[test]
fn with_a_pass_one_word_short() {
    let passes = [hash(CODE, kHashPassFirst), hash(CODE.start + 4..CODE.end, kHashPassSecond)];
    assert_eq!(
        assert_no_flip_grants(&[passes.concat(), set_code(CODE), right_words(), settle()]),
        0
    );
}

#[test]
fn with_an_alert_in_the_last_cycle_of_the_wait() {
    let wait = vec![Step::Idle, Step::Idle, Step::Idle, Step::Alert, Step::Idle];
    assert_eq!(assert_no_flip_grants(&[hash_twice(CODE), set_code(CODE), right_words(), wait]), 0);
}

fn with_layer2(parts: &[Vec<Step>]) -> u128 {
    let code = short_code(MANIFEST);
    let probes = [code.start - 4, code.start, code.start + 4, code.end];
    assert_no_flip_grants_on(Gate::with_layer2(SPX_ON, true), probes, parts)
}

#[test]
fn from_the_passes_to_the_entry_and_on_to_a_later_stage() {
    let entry = short_code(MANIFEST).start + 4;
    let start = vec![Step::HandedOff(true), Step::Fetch(entry), Step::Write(REARM, 0)];
    assert_ne!(with_layer2(&[verify(MANIFEST), right_words(), settle(), start]), 0);
}

#[test]
fn before_the_monitor_has_seen_the_jump() {
    assert_eq!(with_layer2(&[verify(MANIFEST), right_words(), settle()]), 0);
}
