//! Cycle counts, which are exact: the shipped ROM with no wait states, and in a sweep with lockstep.
//! //:evidence reads what these print.

use cairn::slh_dsa::VerifyingKey;
use cairn_sim::{Boot, Job, Options, Rom};
use cairn_test_cases::*;
use rayon::prelude::*;
use rom_sys::bindings::*;

use crate::run::*;

fn chip() -> Options {
    cairn_sweep::either(quick(), Options::default())
}

fn booted(image: Image, device: &Device) -> Boot {
    let boot = cairn_sim::boot(&image.signed().bytes(), &device.otp(), &chip()).unwrap();
    assert_eq!(verdict_of(&boot), Ok(Slot::A));
    boot
}

/// With that many bytes of firmware.
fn sized(template: &Image, bytes: usize) -> Image {
    Image::new(&template.body[..4].repeat(bytes / 4), template.classical, template.spx)
}

fn phase_cycles(boot: &Boot, codes: &[u32]) -> u64 {
    let phases = boot.run.phases.iter().filter(|phase| codes.contains(&phase.code));
    phases.map(|phase| phase.cycles).sum()
}

/// One signature for each set, in the order of `ParameterSet::ALL`. It is the first of those that
/// `cairn-sim bench` takes the mean of.
const PINNED_CYCLES: [u64; 20] = [
    79_752, 226_167, 120_440, 334_693, 173_854, 333_066, // SHA2
    39_015, 110_227, 54_070, 155_105, 79_225, 159_296, // SHAKE
    20_118, 17_262, 25_063, 35_203, // SHA2, limited
    9_615, 13_146, 14_575, 23_209, // SHAKE, limited
];

#[test]
fn one_signature_of_each_set_takes_its_pinned_cycles() {
    let verify = |(&set, pinned): (&ParameterSet, u64)| {
        let (signer, message) = (slh_of(set, Holder::Owner), [0; 32]);
        let key = VerifyingKey::from_bytes(set, &signer.public_key()).unwrap();
        let signature = signer.sign(&Domain::Pure.wrap(&message));
        let job = Job::new(&key, &message, &signature);
        let verification = cairn_sim::sigverify(&job, &chip()).unwrap();
        assert!(verification.valid, "{set}");
        (verification.cycles != pinned).then_some((set.name(), verification.cycles))
    };
    let is_run = |&(&set, pinned): &(&ParameterSet, u64)| {
        cairn_sweep::is_on() || set == ParameterSet::SHA2_128S || pinned < 40_000
    };
    let sets = ParameterSet::ALL.par_iter().zip(PINNED_CYCLES).filter(is_run);
    assert_eq!(sets.filter_map(verify).collect::<Vec<_>>(), []);
}

/// With a tiny image and SLH-DSA off, these phases are the driver, the engine and the comparison,
/// and two short hashes besides.
#[test]
fn ecdsa_verifies_in_120_000_cycles_and_rsa_in_200_000() {
    for (key, limit) in [(Classical::Ecdsa(Holder::Owner), 120_000), (Classical::Rsa, 200_000)] {
        let device = Device::classical().with(|device| device.provision(0, key));
        let boot = booted(Image::looping(key, None), &device);
        let cycles = phase_cycles(&boot, &[kPhaseHashImage, kPhaseClassical, kPhaseDecision]);
        println!("{key:?}: {cycles}");
        assert!(cycles <= limit);
    }
}

#[test]
fn a_64_kib_prehashed_hybrid_image_boots_in_180_000_cycles() {
    let boot = booted(sized(&Image::prehashed(), 64 << 10), &Device::prehashed());
    println!("64 KiB, prehash: {}", boot.cycles);
    boot.run.phases.iter().for_each(|phase| println!("  {phase:?}"));
    assert!(boot.cycles <= 180_000);

    let mut options = quick();
    options.rom = Some(Rom::from_elf(&built_file("CAIRN_FIRST_ROM_ELF")).unwrap());
    let flash = sized(&Image::prehashed(), 64 << 10).signed().bytes();
    let first = cairn_sim::boot(&flash, &Device::prehashed().otp(), &options).unwrap();
    assert_eq!(verdict_of(&first), Ok(Slot::A));
    println!("64 KiB, first ROM: {}", first.cycles);

    let small = booted(sized(&Image::prehashed(), 32 << 10), &Device::prehashed());
    let [long, short] = [boot, small].map(|boot| phase_cycles(&boot, &[kPhaseHashImage]));
    let blocks_in_both_passes = 2 * (32 << 10) / 64;
    assert_eq!(long - short, 33 * blocks_in_both_passes);
}
