//! Each target, on its seeds and on a fixed series of their mutants.

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use cairn_fuzz::{TARGETS, Target};

use crate::mutator::mutant;

/// Runs the mutants, and checks that they went deep: that enough were accepted, and that the rest
/// were refused for enough different reasons.
fn check(name: &str, mutants: u64, min_accepted: u64, min_reasons: usize) {
    let target = Target::named(name).expect("a target");
    let seeds = (target.seeds)();
    for (index, seed) in seeds.iter().enumerate() {
        (target.run)(seed).unwrap_or_else(|error| panic!("seed {index} is refused: {error}"));
    }

    let scale = std::env::var("CAIRN_FUZZ_SCALE").map_or(1, |text| text.parse().expect("a number"));
    let share = cairn_sweep::either(3, 1);
    let (mutants, min_accepted) = (mutants / share, min_accepted / share);
    let min_reasons = cairn_sweep::either(min_reasons / 2, min_reasons);
    let (mut accepted, mut reasons) = (0, BTreeSet::new());
    for number in 0..mutants * scale {
        let input = mutant(&seeds, number);
        match catch_unwind(|| (target.run)(&input)) {
            Ok(Ok(())) => accepted += 1,
            Ok(Err(error)) => drop(reasons.insert(gist(&error.to_string()))),
            Err(_) => panic!("mutant {number} fails: b\"{}\"", input.escape_ascii()),
        }
    }
    println!("{name}: {accepted} of {} accepted, {} reasons", mutants * scale, reasons.len());
    assert!(accepted >= min_accepted && reasons.len() >= min_reasons, "{reasons:#?}");
}

/// A fault code, or the first words of a message without the place and the values that it quotes.
fn gist(message: &str) -> String {
    if u32::from_str_radix(message, 16).is_ok() {
        return message.into();
    }
    let words =
        message.split(' ').filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    words.filter(|&word| word != "line").take(4).collect::<Vec<_>>().join(" ")
}

macro_rules! properties {
    ($($name:ident: $mutants:literal, $min_accepted:literal, $min_reasons:literal;)+) => {
        $(#[test]
        fn $name() {
            check(stringify!($name), $mutants, $min_accepted, $min_reasons);
        })+

        #[test]
        fn every_target_is_tested() {
            assert!(TARGETS.iter().map(|target| target.name).eq([$(stringify!($name)),+]));
        }
    };
}

// For a sweep: mutants, the fewest to be accepted, and the fewest reasons for refusing the rest.
properties! {
    rom: 700, 300, 14;
    rom_raw: 400, 80, 10;
    key: 3000, 400, 12;
    spec: 1000, 150, 30;
    device: 1500, 200, 20;
    device_binary: 100, 50, 2;
    otp_json: 1000, 150, 15;
    elf: 600, 250, 6;
    intel_hex: 1000, 200, 12;
    firmware: 100, 75, 0;
    image: 120, 60, 2;
    slh_dsa: 200, 0, 2;
}
