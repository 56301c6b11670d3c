//! Holds the iss against Ibex's RTL, and its short cuts against itself.

use cairn_formats::Flash;
use cairn_iss::{Effect, End, Fault};
use cairn_sim::{Options, Rom};
use cairn_sweep::either;
use rayon::prelude::*;
use rom_sys::bindings::*;

use crate::campaign::plan::Plan;
use crate::format::Format;
use crate::space::Space;
use crate::subject::Subject;
use crate::system::System;
use crate::{Engine, Model, Program, Scenario, Settings};

fn scale() -> u64 {
    std::env::var("CAIRN_AGREEMENT_SCALE").map_or(1, |text| text.parse().unwrap())
}

/// A hang on one engine alone is only printed: one counts instructions, and the other cycles.
fn assert_agreement(name: &str, functions: &[&str], model: Model, sample: u64) {
    let scale = scale();
    let (system, scenario) =
        (System::Chip(Program::shipped()), Scenario::find(name.as_ref()).unwrap());
    let functions = functions.iter().map(|name| name.to_string()).collect();
    let settings = Settings {
        sample: Some(sample * scale),
        no_lockstep: true,
        functions,
        ..Settings::default()
    };
    let share = |context: rayon::BroadcastContext| {
        let subject = |engine| {
            Subject::new(
                &system,
                &scenario,
                &Settings { engine, ..settings.clone() },
                Format::LATEST,
            )
            .unwrap()
        };
        let (mut iss, mut rtl) = (subject(Engine::Iss), subject(Engine::Rtl));
        let mut differences = Vec::new();
        for space in Space::all(&iss, name, model, &settings) {
            assert_ne!(space.chosen, 0);
            for choice in (0..space.chosen).skip(context.index()).step_by(context.num_threads()) {
                let fault = space.choose(&iss, choice);
                let (mut ours, theirs) = (iss.run(&fault), rtl.run(&fault));
                // The RTL tracks no taint.
                ours.seen.steered = None;
                let (ours, theirs) = (iss.judge(&ours), rtl.judge(&theirs));
                if ours != theirs {
                    differences
                        .push(format!("{name} {}: iss {ours}; rtl {theirs}", model.id(&fault)));
                }
            }
        }
        differences
    };
    let differences = rayon::broadcast(share).concat();
    println!(
        "{name}, {model}: {} of {} differ\n{}",
        differences.len(),
        sample * scale,
        differences.join("\n")
    );
    assert!(differences.iter().all(|difference| difference.contains("hang")));
}

#[test]
fn instruction_faults_in_the_policy_end_alike() {
    assert_agreement("rolled-back", &[], Model::Instruction, either(10, 100));
}

#[test]
fn instruction_faults_in_a_whole_boot_end_alike() {
    assert_agreement("genuine", &[], Model::Instruction, either(3, 10));
}

#[test]
fn faults_in_the_hand_off_end_alike() {
    for model in [Model::Skip, Model::Instruction] {
        assert_agreement("genuine-translated", &["handoff"], model, either(5, 30));
    }
}

#[test]
fn faults_in_a_second_stage_end_alike() {
    let functions = ["second_stage", "epmp_move_stage"];
    for model in [Model::Skip, Model::Instruction, Model::Bus] {
        assert_agreement("owner-rolled-back", &functions, model, either(4, 40));
    }
}

/// A trace watches every instruction, decodes it afresh and never rejoins.
#[test]
fn the_short_cuts_change_no_outcome() {
    ["genuine-beside-prepared", "genuine-owner-beside-prepared"]
        .into_par_iter()
        .for_each(assert_short_cuts_change_nothing);
}

fn assert_short_cuts_change_nothing(name: &str) {
    let system = System::Chip(Program::shipped());
    let scenarios = vec![Scenario::find(name.as_ref()).unwrap()];
    let settings = Settings { sample: Some(40 * scale()), ..Settings::default() };
    let plan = Plan::new(&system, scenarios, settings, Format::LATEST).unwrap();
    let mut subject = plan.subject(&system, 0).unwrap();
    for &model in &plan.settings.models {
        for space in Space::all(&subject, name, model, &plan.settings) {
            for choice in 0..space.chosen {
                let fault = space.choose(&subject, choice);
                let endings = [
                    subject.run(&fault),
                    subject.trace((&fault, None), &mut |_| {}, None).unwrap(),
                ];
                let [short, long] =
                    endings.map(|ending| (subject.judge(&ending), ending.seen.steered));
                assert_eq!(short, long, "{}", model.id(&fault));
            }
        }
    }
}

/// Those near the first fault are the likeliest to be pruned wrongly, so they are tried densely.
#[test]
fn a_pruned_pair_ends_as_its_whole_run_does() {
    let system = System::Chip(Program::shipped());
    let scenarios = vec![Scenario::find("rolled-back".as_ref()).unwrap()];
    let settings = Settings { models: vec![Model::Skip], faults: Some(2), ..Settings::default() };
    let plan = Plan::new(&system, scenarios, settings, Format::LATEST).unwrap();
    let mut subject = plan.subject(&system, 0).unwrap();
    let times: Vec<u64> = (0..subject.steps().len() as u64).collect();
    subject.iss.prune_skips(&times);

    let skip = |at| Fault { at, effect: Effect::Skip(1) };
    let mut counts = [0; 2];
    for first in times.into_iter().step_by(either(41, 3)).map(skip) {
        let sequel = subject.iss.begin_pairs(&first);
        let end = sequel.start + sequel.steps.len().min(4000) as u64;
        for at in (sequel.start..end).filter(|at| at - sequel.start < 20 || at % 199 == 0) {
            let (short, is_pruned) = subject.iss.run_second(&skip(at));
            let long = subject.iss.trace(&first, Some(&skip(at)), &mut |_| {});
            assert_eq!(subject.judge(&short), subject.judge(&long), "{} and {at}", first.at);
            counts[usize::from(is_pruned)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

const OP: u32 = 0x33;
const OP_IMM: u32 = 0x13;

fn encode(opcode: u32, rd: u32, funct3: u32, rs1: u32, upper: u32) -> u32 {
    upper << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode
}

/// The shipped ELF with other code: it runs each of `tested`, and halts with a sum of the results.
fn summing_rom(tested: &[u32]) -> Vec<u8> {
    const MEPC: u32 = 0x341;
    let lui = |rd: u32, value: u32| value & !0xfff | rd << 7 | 0x37;
    // An illegal instruction counts as a result too.
    let mut code = vec![
        encode(0x73, 10, 2, 0, MEPC),
        encode(OP_IMM, 10, 0, 10, 4),
        encode(0x73, 0, 1, 10, MEPC),
        encode(OP_IMM, 8, 0, 8, 1),
        0x3020_0073,
    ];
    code.resize(32, 0);
    for register in 1..32u32 {
        let value = register.wrapping_mul(0x9e37_79b1);
        code.extend([lui(register, value), encode(OP_IMM, register, 6, register, value & 0x7ff)]);
    }
    for &instruction in tested {
        // x5 += x8; x6 *= x9; x6 += x5.
        let mix = [encode(OP, 5, 0, 5, 8), encode(OP, 6, 0, 6, 1 << 5 | 9), encode(OP, 6, 0, 6, 5)];
        code.push(instruction);
        code.extend(mix);
    }
    let halt = std::mem::offset_of!(control_t, HALT) as u32;
    code.extend([lui(10, kControlBase), encode(0x23, halt, 2, 10, 6), 0x6f]);

    let (shipped, mut elf) = (Rom::shipped(), Rom::SHIPPED_ELF.to_vec());
    let start = elf.windows(256).position(|bytes| bytes == &shipped.bytes()[..256]).unwrap();
    elf[start..][..shipped.bytes().len()][..4 * code.len()]
        .copy_from_slice(bytemuck::cast_slice(&code));
    // Without its note, for the monitor would stop this code.
    let name = elf.windows(6).position(|bytes| bytes == b"Cairn\0").unwrap();
    elf[name] = b'_';
    elf
}

#[test]
fn every_arithmetic_encoding_gives_the_same_result_or_the_same_trap() {
    let binary = (0..1024).map(|n| encode(OP, 8, n % 8, 5, (n / 8) << 5 | 6));
    let shifts = (0..8192).map(|n| encode(OP_IMM, 8, [1, 5][n as usize % 2], 6, n / 2));
    let others = (0..256).map(|n| encode(OP_IMM, 8, n % 8, 6, n * 0x9e3 % 4096));
    let tested: Vec<u32> = binary.cycle().take(8 * 1024).chain(shifts).chain(others).collect();

    let (flash, otp) = (Flash::new(&[], &[]).unwrap(), [0; _]);
    tested.par_chunks(400).for_each(|tested| {
        let elf = summing_rom(tested);
        let mut options = Options::default();
        (options.rom, options.lockstep) = (Some(Rom::from_elf(&elf).unwrap()), false);
        let run = cairn_sim::boot(flash.bytes(), &otp, &options).unwrap().run;
        let cairn_sim::End::Halted { fault, .. } = run.end else { panic!("{:?}", run.end) };
        let ours = cairn_iss::boot(&Program::from_elf(elf).unwrap(), flash.bytes(), &otp).unwrap();
        assert_eq!(ours.end, End::Halted { fault }, "from {:#010x}", tested[0]);
    });
}
