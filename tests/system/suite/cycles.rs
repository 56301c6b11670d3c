//! Cycle counts, which are exact: the shipped ROM on the lockstep core, with no wait states.
//! docs/performance.md reports what these print.

use cairn::slh_dsa::{Message, ParameterSet, SigningKey};
use cairn_sim::{Boot, Job, Options};
use cairn_test_cases::*;
use rayon::prelude::*;
use rom_sys::bindings::*;

use crate::run::*;

fn booted(image: Image, device: &Device) -> Boot {
    let boot =
        cairn_sim::boot(&image.signed().bytes(), &device.otp(), &Options::default()).unwrap();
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

#[test]
fn slh_dsa_sha2_128s_verifies_in_162_000_cycles_on_average() {
    let key =
        SigningKey::from_seeds(ParameterSet::SHA2_128S, &[1; 16], &[2; 16], &[3; 16]).unwrap();
    let verify = |byte: u8| {
        let message = [byte; 32];
        let signature = key.sign_deterministic(&Message::pure(&message, &[]).unwrap());
        let job = Job::new(key.verifying_key(), &message, &signature);
        let verification = cairn_sim::sigverify(&job, &Options::default()).unwrap();
        assert!(verification.valid);
        (
            verification.cycles,
            verification.run.phases.iter().map(|phase| phase.hash_busy).sum::<u64>(),
        )
    };
    let (cycles, busy): (Vec<u64>, Vec<u64>) = (0..20).into_par_iter().map(verify).unzip();
    let mean = |counts: &[u64]| counts.iter().sum::<u64>() / counts.len() as u64;
    let (least, most) = (cycles.iter().min().unwrap(), cycles.iter().max().unwrap());
    println!("SHA2-128s: mean {} ({least} to {most}), core busy {}", mean(&cycles), mean(&busy));
    assert!(mean(&cycles) <= 162_000);
}

/// With a tiny image and SLH-DSA off, these phases are the driver, the engine and the comparison,
/// and two short hashes besides.
#[test]
fn ecdsa_and_rsa_each_verify_in_200_000_cycles() {
    for key in [Classical::Ecdsa(Holder::Owner), Classical::Rsa] {
        let device = Device::classical().with(|device| device.provision(0, key));
        let boot = booted(Image::looping(key, None), &device);
        let cycles = phase_cycles(&boot, &[kPhaseHashImage, kPhaseClassical, kPhaseDecision]);
        println!("{key:?}: {cycles}");
        assert!(cycles <= 200_000);
    }
}

#[test]
fn a_64_kib_prehashed_hybrid_image_boots_in_320_000_cycles() {
    let boot = booted(sized(&Image::prehashed(), 64 << 10), &Device::prehashed());
    println!("64 KiB, prehash: {}", boot.cycles);
    boot.run.phases.iter().for_each(|phase| println!("  {phase:?}"));
    assert!(boot.cycles <= 320_000);

    let small = booted(sized(&Image::prehashed(), 32 << 10), &Device::prehashed());
    let [long, short] = [boot, small].map(|boot| phase_cycles(&boot, &[kPhaseHashImage]));
    let blocks_in_both_passes = 2 * (32 << 10) / 64;
    assert_eq!(long - short, 65 * blocks_in_both_passes);
}
