//! Drives the RTL and the model alike, and fails as soon as they differ.

use cairn_model::Bignum;
use num_bigint_dig::BigUint;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::{Access, DIGEST, Job, KEY, RESULT, Rtl, SIGNATURE, WINDOW_WORDS};

pub struct Bench {
    pub rng: StdRng,
    rtl: Rtl,
    model: Bignum,
}

impl Bench {
    pub fn new(seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), rtl: Rtl::default(), model: Bignum::default() }
    }

    /// Makes an access, perhaps after a gap. Returns what was read, and the cycles that the gap and
    /// any stall took together.
    pub fn access(&mut self, access: Access, digest: &[u8; 32]) -> (Option<u32>, u32) {
        let gap = if self.rng.gen_ratio(1, 4) { self.rng.gen_range(1..8) } else { 0 };
        self.rtl.idle(gap);
        let busy = self.rtl.busy();
        let (value, stalled) = self.rtl.access(access, digest);
        assert_eq!(stalled > 0, busy, "{access:x?} must stall if and only if a command is running");
        assert!(!self.rtl.alerted(), "an alert without a fault");
        match access {
            Access::Read { offset } => assert_eq!(value, self.model.read(offset), "{access:x?}"),
            Access::Write { offset, value: written } => {
                assert_eq!(
                    value.is_some(),
                    self.model.write(offset, written, digest).is_some(),
                    "{access:x?}"
                );
            }
        }
        (value, gap + stalled)
    }

    /// Reads a window as one integer.
    pub fn read(&mut self, base: u32, words: usize) -> BigUint {
        let offsets = (base..).step_by(4).take(words);
        BigUint::new(
            offsets
                .map(|offset| self.access(Access::Read { offset }, &[0; 32]).0.unwrap())
                .collect(),
        )
    }

    /// Runs a job, and returns what it recovered, or `None` if it failed.
    pub fn run(&mut self, job: &Job) -> Option<BigUint> {
        for write in job.writes() {
            self.access(write, &job.digest);
        }

        // The first read arrives at some point during the command.
        let waited = self.rng.gen_range(0..job.operation.cycles() / 100);
        self.rtl.idle(waited);
        let other_digest = self.rng.r#gen();
        let cycles = waited + self.access(Access::Read { offset: RESULT }, &other_digest).1;

        self.read(KEY, WINDOW_WORDS);
        self.read(SIGNATURE, WINDOW_WORDS);
        assert_eq!(self.read(DIGEST, 8), BigUint::from_bytes_le(&job.digest));
        let result = self.read(RESULT, WINDOW_WORDS);
        if result == job.failure() {
            assert!(cycles < job.operation.cycles());
            return None;
        }
        assert_eq!(cycles, job.operation.cycles());
        Some(result)
    }
}
