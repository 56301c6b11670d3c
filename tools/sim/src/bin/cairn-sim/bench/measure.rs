//! The runs behind each figure. Keys and messages are fixed, so every run gives the same counts.

use cairn_base::{Error, Result};
use cairn_forge::{Device, Domain, Holder, Image, slh_of};
use cairn_sim::{Job, Options, Rom, Run};
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;
use rom_sys::bindings::{kPhaseSlhDsa, kSramBase, kSramSizeBytes};
use serde::Serialize;
use slh_dsa::{ParameterSet, VerifyingKey};

/// Published: Saarinen, "Accelerating SLH-DSA by Two Orders of Magnitude with a Single Hash Unit",
/// table 5. In the order of `ParameterSet::STANDARD`.
const SLOTH_CYCLES: [u64; 12] = [
    268_445, 691_186, 641_048, 1_290_921, 894_078, 1_419_466, // SHA2
    179_603, 440_636, 289_825, 711_431, 469_973, 857_059, // SHAKE
];

/// The last is the ROM's own verifier.
const WAYS: [(&str, Option<&[u8]>); 4] = [
    ("All in software", Some(include_bytes!(env!("CAIRN_BENCH_SOFTWARE_ELF")))),
    ("The CPU feeds each block", Some(include_bytes!(env!("CAIRN_BENCH_BLOCKS_ELF")))),
    ("Chains in hardware", Some(include_bytes!(env!("CAIRN_BENCH_CHAINS_ELF")))),
    ("The whole queue", None),
];

/// Hashing in software is slower than any boot.
const SOFTWARE_MAX_CYCLES: u64 = 30_000_000;

#[derive(Serialize)]
pub struct SetCost {
    pub set: &'static str,
    pub signatures: u16,
    pub mean_cycles: u64,
    pub min_cycles: u64,
    pub max_cycles: u64,
    pub mean_hash_busy: u64,
    pub stack_bytes: u32,
    pub signature_bytes: usize,
    pub sloth_published_cycles: Option<u64>,
}

#[derive(Serialize)]
pub struct BootTime {
    pub firmware_kib: u16,
    pub domain: &'static str,
    pub flash_wait: u8,
    pub cycles: u64,
}

#[derive(Serialize)]
pub struct Way {
    pub way: &'static str,
    pub cycles: u64,
    pub hash_busy: u64,
}

struct Sample {
    cycles: u64,
    hash_busy: u64,
    stack_bytes: u32,
}

/// The stack grows down from the top of SRAM, and all else that is stored is in the lower half.
fn stack_bytes(run: &Run) -> u32 {
    let top = kSramBase + kSramSizeBytes;
    let stores = run.accesses.iter().map(|access| access.address);
    top - stores.filter(|at| (top - kSramSizeBytes / 2..top).contains(at)).min().unwrap_or(top)
}

/// Of a 32-byte message, in the pure domain.
fn verify(set: ParameterSet, number: u16, options: &Options) -> Result<Sample> {
    let (signer, message) = (slh_of(set, Holder::Owner), number.to_le_bytes().repeat(16));
    let key = VerifyingKey::from_bytes(set, &signer.public_key()).map_err(Error::new)?;
    let signature = signer.sign(&Domain::Pure.wrap(&message));
    let result = cairn_sim::sigverify(&Job::new(&key, &message, &signature), options)?;
    if !result.valid {
        return Err(Error::new(format!("the chip refused a valid {set} signature")));
    }
    let verifying = result.run.phases.iter().filter(|phase| phase.code == kPhaseSlhDsa);
    let hash_busy = verifying.map(|phase| phase.hash_busy).sum();
    Ok(Sample { cycles: result.cycles, hash_busy, stack_bytes: stack_bytes(&result.run) })
}

/// On every core, with a progress bar on a terminal.
fn each<T: Sync, R: Send>(jobs: &[T], run: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let progress = ProgressBar::new(jobs.len() as u64).with_finish(ProgressFinish::AndClear);
    jobs.par_iter().with_max_len(1).map(&run).inspect(|_| progress.inc(1)).collect()
}

pub struct Bench(Options);

impl Bench {
    pub fn new(options: Options) -> Self {
        Self(options)
    }

    pub fn sets(&self, sets: &[ParameterSet], signatures: u16) -> Result<Vec<SetCost>> {
        let mut options = self.0.clone();
        options.record_accesses = true;
        let jobs: Vec<_> =
            sets.iter().flat_map(|&set| (0..signatures).map(move |number| (set, number))).collect();
        let samples = each(&jobs, |&(set, number)| verify(set, number, &options))?;

        let cost = |(set, samples): (&ParameterSet, &[Sample])| {
            let cycles = || samples.iter().map(|sample| sample.cycles);
            let mean = |total: u64| total / u64::from(signatures);
            let standard = ParameterSet::STANDARD.iter().position(|standard| standard == set);
            SetCost {
                set: set.name(),
                signatures,
                mean_cycles: mean(cycles().sum()),
                min_cycles: cycles().min().unwrap_or(0),
                max_cycles: cycles().max().unwrap_or(0),
                mean_hash_busy: mean(samples.iter().map(|sample| sample.hash_busy).sum()),
                stack_bytes: samples.iter().map(|sample| sample.stack_bytes).max().unwrap_or(0),
                signature_bytes: set.signature_bytes(),
                sloth_published_cycles: standard.map(|index| SLOTH_CYCLES[index]),
            }
        };
        Ok(sets.iter().zip(samples.chunks(signatures.into())).map(cost).collect())
    }

    /// ECDSA and SHA2-128s: pre-hashed with each of `waits`, and pure with the first.
    pub fn boots(&self, sizes_kib: &[u16], waits: &[u8]) -> Result<Vec<BootTime>> {
        let set = ParameterSet::SHA2_128S;
        let prehash = waits.iter().map(|&wait| (Domain::Prehash, "prehash", wait));
        let series = prehash.chain(waits.first().map(|&wait| (Domain::Pure, "pure", wait)));
        let jobs: Vec<_> =
            series.flat_map(|series| sizes_kib.iter().map(move |&kib| (series, kib))).collect();
        each(&jobs, |&((domain, name, flash_wait), firmware_kib)| {
            let image = Image::of_set(set, domain, usize::from(firmware_kib) << 10).signed_as(set);
            let mut options = self.0.clone();
            (options.flash_wait_states, options.stop_at_entry) = (flash_wait, true);
            let boot =
                cairn_sim::boot(&image.bytes(), &Device::of_set(set, domain).otp(), &options)?;
            if !boot.verdict.booted {
                return Err(Error::new(format!(
                    "a valid image did not boot: {}",
                    boot.verdict.reason
                )));
            }
            Ok(BootTime { firmware_kib, domain: name, flash_wait, cycles: boot.cycles })
        })
    }

    /// One SHA2-128s signature.
    pub fn ways(&self) -> Result<Vec<Way>> {
        each(&WAYS, |&(way, elf)| {
            let mut options = self.0.clone();
            options.rom = elf.map(Rom::from_elf).transpose()?;
            options.max_cycles = Some(SOFTWARE_MAX_CYCLES);
            let Sample { cycles, hash_busy, .. } = verify(ParameterSet::SHA2_128S, 0, &options)?;
            Ok(Way { way, cycles, hash_busy })
        })
    }
}

/// A part that was not asked for is empty.
#[derive(Default, Serialize)]
pub struct Results {
    pub lockstep: bool,
    pub sets: Vec<SetCost>,
    pub boot: Vec<BootTime>,
    pub movement: Vec<Way>,
}
