//! Flips state during a command, to show that each countermeasure fires.

use std::ops::Range;

use cairn_bignum_dv::{
    Access, DIGEST, Job, KEY, Operation, RESULT, Rtl, SIGNATURE, State, WINDOW_WORDS,
};
use num_bigint_dig::BigUint;
use p256::Scalar;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::curve::{Case, G, power_of_two};
use crate::flip_flops::{
    PORT_OFFSET, PORT_WAITING, PRIMARY, READ_A, READING, SHADOW, STATE, STORE, WITH_RESET,
    without_reset,
};
use crate::rsa3072;

const POSITION: State = PRIMARY.position;
const SHADOW_POSITION: State = SHADOW.position;

// Where words start in STORE, in bits (bignum_base_pkg, bignum_ecdsa_pkg).
const KEY_BIT: usize = 0;
const SIGNATURE_BIT: usize = 12 * 256;
const DIGEST_BIT: usize = 24 * 256;
const RESULT_BIT: usize = 25 * 256;
const U1_BIT: usize = 26 * 256;
const U2_BIT: usize = 27 * 256;
const X_BIT: usize = 28 * 256;
const Y_BIT: usize = 29 * 256;
const Z_BIT: usize = 30 * 256;
const BASE_POINT_ENTRY_BIT: usize = 52 * 256;

// Fields of frame_t, selection_t and beat_t, and values of op_e.
const LAST_INDEX: Range<usize> = 0..7;
const SELECTED_INDEX: Range<usize> = 0..7;
const BEAT_OP: Range<usize> = 14..19;
const OP_DIGIT: usize = 6;
const OP_REQUIRE_DIGIT: usize = 15;

/// From a task's fetch to its write, if it has one beat and does not wait.
const PIPELINE_CYCLES: u32 = 6;

/// By this cycle ECDSA has its scalars and its table, and is early in the ladder.
const IN_THE_LADDER: u32 = 25_000;

/// A command in flight, on the RTL alone: the model knows no faults.
struct Run {
    rtl: Rtl,
    job: Job,
    cycles: u32,
}

impl Run {
    fn start(mut rtl: Rtl, job: &Job) -> Self {
        for write in job.writes() {
            rtl.access(write, &job.digest);
        }
        Self { rtl, job: job.clone(), cycles: 0 }
    }

    fn at(cycle: u32, job: &Job) -> Self {
        let mut run = Self::start(Rtl::default(), job);
        run.advance(cycle);
        run
    }

    fn advance(&mut self, cycles: u32) {
        self.rtl.idle(cycles);
        self.cycles += cycles;
    }

    fn advance_to_loop_of(&mut self, turns: usize) {
        while self.rtl.field(POSITION, LAST_INDEX) != turns - 1 {
            assert!(self.rtl.busy(), "there is no loop of {turns}");
            self.advance(1);
        }
    }

    fn advance_to_selection_of(&mut self, op: usize) {
        while self.rtl.field(PRIMARY.beats[0], BEAT_OP) != op {
            assert!(self.rtl.busy(), "there is no op {op}");
            self.advance(1);
        }
    }

    fn zero_word(&mut self, first_bit: usize) {
        for bit in first_bit..first_bit + 256 {
            if self.rtl.bit(STORE, bit) {
                self.rtl.flip(STORE, bit);
            }
        }
    }

    fn flip_digest_to_or_from_zero(&mut self) {
        for bit in 0..256 {
            if self.job.digest[31 - bit / 8] >> (bit % 8) & 1 == 1 {
                self.rtl.flip(STORE, DIGEST_BIT + bit);
            }
        }
    }

    fn read(&mut self, base: u32, words: usize) -> BigUint {
        let mut word = |offset| {
            let (value, stalled) = self.rtl.access(Access::Read { offset }, &[0; 32]);
            self.cycles += stalled;
            value.unwrap()
        };
        BigUint::new((base..).step_by(4).take(words).map(&mut word).collect())
    }

    /// What the command recovered, or `None` if it failed. No single fault makes it any longer.
    fn outcome(&mut self) -> Option<BigUint> {
        let result = self.read(RESULT, WINDOW_WORDS);
        assert!(self.cycles <= self.job.operation.cycles());
        let signature = self.read(SIGNATURE, WINDOW_WORDS);
        (result != Job { signature, ..self.job.clone() }.failure()).then_some(result)
    }

    /// The ROM's own check.
    fn operands_read_back(&mut self) -> bool {
        self.read(KEY, WINDOW_WORDS) == self.job.key
            && self.read(SIGNATURE, WINDOW_WORDS) == self.job.signature
            && self.read(DIGEST, 8) == BigUint::from_bytes_le(&self.job.digest)
    }
}

fn ecdsa_case() -> Case {
    Case::random(&mut StdRng::seed_from_u64(30))
}

fn rsa_job() -> Job {
    rsa3072::random_job(&mut StdRng::seed_from_u64(31))
}

fn outcome_of_flip(job: &Job, cycle: u32, state: State, bit: usize) -> Option<BigUint> {
    let mut run = Run::at(cycle, job);
    run.rtl.flip(state, bit);
    run.outcome()
}

/// Clears one bit of a loop's last index, in each of `sequencers`.
fn outcome_of_short_loop(
    job: &Job,
    turns: usize,
    bit: usize,
    sequencers: &[State],
) -> Option<BigUint> {
    let mut run = Run::at(IN_THE_LADDER, job);
    run.advance_to_loop_of(turns);
    for sequencer in sequencers {
        run.rtl.flip(*sequencer, bit);
    }
    run.outcome()
}

#[test]
fn a_digest_zeroed_for_a_while_fails_the_scalar_check() {
    let case = ecdsa_case();
    let forgery = Case { r: case.x.clone(), s: case.x.clone(), ..case };

    // Left at zero, the digest makes the forgery valid, and only reading it back can tell.
    let mut run = Run::at(0, &forgery.job());
    run.flip_digest_to_or_from_zero();
    assert_eq!(run.outcome().as_ref(), Some(&forgery.r));
    assert!(!run.operands_read_back());

    let mut run = Run::at(0, &forgery.job());
    run.flip_digest_to_or_from_zero();
    run.advance(IN_THE_LADDER);
    run.flip_digest_to_or_from_zero();
    assert_eq!(run.outcome(), None);
}

#[test]
fn an_altered_scalar_or_signature_fails_the_scalar_check() {
    for bit in [U1_BIT, U2_BIT, SIGNATURE_BIT, SIGNATURE_BIT + 256, DIGEST_BIT] {
        assert_eq!(
            outcome_of_flip(&ecdsa_case().job(), IN_THE_LADDER, STORE, bit),
            None,
            "bit {bit}"
        );
    }
}

#[test]
fn an_altered_table_entry_fails_the_curve_check() {
    assert_eq!(
        outcome_of_flip(&ecdsa_case().job(), IN_THE_LADDER, STORE, BASE_POINT_ENTRY_BIT),
        None
    );
}

#[test]
fn a_zeroed_coordinate_is_not_doubled_into_infinity() {
    let case = ecdsa_case();
    let outcome = |coordinates: &[usize]| {
        let mut run = Run::at(IN_THE_LADDER, &case.job());
        run.advance_to_selection_of(OP_REQUIRE_DIGIT);
        // The last sum's Y is still on its way to the store.
        for _ in 0..3 {
            coordinates.iter().for_each(|coordinate| run.zero_word(*coordinate));
            run.advance(1);
        }
        run.outcome()
    };
    for coordinates in [&[Y_BIT][..], &[Z_BIT], &[Y_BIT, Z_BIT], &[X_BIT, Y_BIT, Z_BIT]] {
        assert_eq!(outcome(coordinates), None, "{coordinates:?}");
    }
    // Infinity itself is a good point, and the ladder goes on without its top digits.
    assert!(outcome(&[X_BIT, Z_BIT]).is_some_and(|x| x != case.r));
}

#[test]
fn a_flip_while_the_running_point_is_infinity_is_caught_or_harmless() {
    let case = Case::with_scalars(G * Scalar::from(5u32), Scalar::from(7u32), Scalar::from(9u32));
    let outcomes = [X_BIT, Y_BIT, Z_BIT].map(|coordinate| {
        let mut run = Run::at(IN_THE_LADDER, &case.job());
        run.advance_to_selection_of(OP_REQUIRE_DIGIT);
        run.advance(2);
        run.rtl.flip(STORE, coordinate);
        run.outcome()
    });
    // Any Y but 0 is still infinity.
    assert_eq!(outcomes, [None, Some(case.r), None]);
}

#[test]
fn a_wrong_digit_needs_a_flip_in_both_of_its_reads() {
    let case = ecdsa_case();
    let outcome = |reads: &[usize]| {
        let mut run = Run::at(IN_THE_LADDER, &case.job());
        run.advance_to_selection_of(OP_DIGIT);
        let bit = 254 - 2 * run.rtl.field(PRIMARY.selection, SELECTED_INDEX);
        for op in reads {
            run.advance_to_selection_of(*op);
            run.rtl.flip(READ_A, bit);
        }
        (run.outcome(), run.rtl.alerted())
    };
    assert_eq!(outcome(&[OP_DIGIT]), (None, true));
    assert_eq!(outcome(&[OP_REQUIRE_DIGIT]), (None, true));
    assert!(outcome(&[OP_DIGIT, OP_REQUIRE_DIGIT]).0.is_some_and(|x| x != case.r));
}

#[test]
fn every_flip_of_the_control_in_the_pipeline_raises_the_alert() {
    let case = ecdsa_case();
    for state in [PRIMARY.pipeline(), SHADOW.pipeline()].concat() {
        for bit in 0..state.bits {
            // In the middle of the first multiplication.
            let mut run = Run::at(20, &case.job());
            run.rtl.flip(state, bit);
            assert_eq!((run.outcome(), run.rtl.alerted()), (None, true), "{state:?} bit {bit}");
        }
    }
}

#[test]
fn a_key_altered_after_its_last_use_fails_the_second_key_check() {
    assert_eq!(outcome_of_flip(&ecdsa_case().job(), IN_THE_LADDER, STORE, KEY_BIT), None);
}

#[test]
fn a_shortened_ladder_needs_both_sequencers() {
    let case = ecdsa_case();
    let shorten = |sequencers: &[State]| outcome_of_short_loop(&case.job(), 128, 6, sequencers);
    assert_eq!(shorten(&[POSITION]), None);
    assert_eq!(shorten(&[SHADOW_POSITION]), None);
    assert!(shorten(&[POSITION, SHADOW_POSITION]).is_some_and(|x| x != case.r));
}

#[test]
fn a_shortened_exponent_needs_both_sequencers() {
    let job = rsa_job();
    let shorten = |sequencers: &[State]| outcome_of_short_loop(&job, 16, 3, sequencers);
    assert_eq!(shorten(&[POSITION]), None);
    assert_eq!(shorten(&[SHADOW_POSITION]), None);
    assert_eq!(shorten(&[POSITION, SHADOW_POSITION]), Some(rsa3072::power(&job, 257)));
}

#[test]
fn a_modulus_altered_for_a_while_fails_the_residue_check() {
    let mut run = Run::at(80_000, &rsa_job());
    run.rtl.flip(STORE, KEY_BIT + 1000);
    run.advance(1000);
    run.rtl.flip(STORE, KEY_BIT + 1000);
    assert_eq!(run.outcome(), None);
}

#[test]
fn an_altered_running_value_fails_the_residue_check() {
    // Before the doublings, the squarings that give R^2, and those of the exponent.
    for turns in [25, 7, 16] {
        let mut run = Run::at(0, &rsa_job());
        run.advance_to_loop_of(turns);
        run.advance(PIPELINE_CYCLES);
        run.rtl.flip(STORE, RESULT_BIT + 2900);
        assert_eq!(run.outcome(), None, "before the loop of {turns}");
        assert!(run.rtl.alerted());
    }
}

#[test]
fn rsa_operands_altered_after_their_last_use_fail_the_second_check() {
    for bit in [KEY_BIT + 1000, SIGNATURE_BIT + 1000] {
        assert_eq!(
            outcome_of_flip(&rsa_job(), Operation::Rsa.cycles() - 1000, STORE, bit),
            None,
            "bit {bit}"
        );
    }
}

#[test]
fn a_modulus_altered_before_its_first_use_shows_when_read_back() {
    let job = rsa_job();
    let mut run = Run::at(0, &job);
    run.rtl.flip(STORE, KEY_BIT + 1000);
    assert_eq!(run.read(KEY, WINDOW_WORDS), job.key ^ power_of_two(1000));
}

#[test]
fn no_flip_of_the_state_shows_a_result() {
    let case = ecdsa_case();
    let refused = Case { s: 0u8.into(), ..case.clone() }.job();
    for bit in 0..STATE.bits {
        for job in [&case.job(), &rsa_job(), &refused] {
            assert_eq!(outcome_of_flip(job, 100, STATE, bit), None, "bit {bit}");
        }
    }
}

#[test]
fn an_invalid_state_raises_the_alert() {
    for bit in 0..STATE.bits {
        let mut rtl = Rtl::default();
        rtl.flip(STATE, bit);
        rtl.idle(1);
        assert!(rtl.alerted(), "bit {bit}");
    }
}

#[test]
fn no_flip_in_the_port_answers_for_result_with_the_signature() {
    const R_WORD: u32 = 0x1234_5678;
    let read = Access::Read { offset: RESULT };
    for state in [READING, PORT_WAITING, PORT_OFFSET] {
        for (bit, is_midway) in (0..state.bits).flat_map(|bit| [(bit, false), (bit, true)]) {
            let mut rtl = Rtl::default();
            rtl.access(Access::Write { offset: SIGNATURE, value: R_WORD }, &[0; 32]);
            rtl.access(Access::Write { offset: KEY, value: !R_WORD }, &[0; 32]);
            // The store's port is left with a word whose complement is r's.
            rtl.access(Access::Read { offset: KEY }, &[0; 32]);
            if is_midway {
                rtl.begin(read);
            }
            rtl.flip(state, bit);
            let word = rtl.complete(read, &[0; 32]).0;
            assert!(word == Some(!R_WORD) || word == Some(0), "{state:?} bit {bit}: {word:x?}");
        }
    }
}

#[test]
fn no_state_at_power_up_raises_the_alert_or_changes_a_result() {
    let mut rng = StdRng::seed_from_u64(33);
    let (case, rsa) = (ecdsa_case(), rsa_job());
    for (job, right) in [(case.job(), case.r), (rsa.clone(), rsa3072::power(&rsa, 65537))] {
        for _ in 0..2 {
            let mut rtl = Rtl::default();
            without_reset().into_iter().for_each(|state| rtl.scramble(state, &mut rng));
            let mut run = Run::start(rtl, &job);
            assert_eq!((run.outcome().as_ref(), run.rtl.alerted()), (Some(&right), false));
        }
    }
}

#[test]
fn a_flip_in_the_register_block_costs_one_cycle() {
    let mut rtl = Rtl::default();
    rtl.flip(PORT_WAITING, 0);
    assert_eq!(rtl.access(Access::Write { offset: KEY, value: 7 }, &[0; 32]).1, 1);
    assert_eq!(rtl.access(Access::Read { offset: KEY }, &[0; 32]), (Some(7), 0));
    assert!(rtl.alerted());
}

/// CAIRN_BIGNUM_FLIPS sets the number of flips for each algorithm and kind of state.
#[test]
fn random_flips_are_caught_or_harmless() {
    let flips = std::env::var("CAIRN_BIGNUM_FLIPS")
        .map_or(cairn_sweep::either(1, 3), |flips| flips.parse().unwrap());
    let mut rng = StdRng::seed_from_u64(32);
    let (case, rsa) = (ecdsa_case(), rsa_job());
    for (job, right) in [(case.job(), case.r), (rsa.clone(), rsa3072::power(&rsa, 65537))] {
        let (mut caught, mut harmless) = (0, 0);
        for state in [without_reset(), WITH_RESET.to_vec()].concat() {
            for _ in 0..flips {
                let (cycle, bit) =
                    (rng.gen_range(0..job.operation.cycles()), rng.gen_range(0..state.bits));
                let mut run = Run::at(cycle, &job);
                run.rtl.flip(state, bit);
                match run.outcome() {
                    Some(result) if run.operands_read_back() => {
                        assert_eq!(result, right, "{state:?} bit {bit} at cycle {cycle}");
                        harmless += 1;
                    }
                    _ => caught += 1,
                }
            }
        }
        println!("{:?}: {caught} flips caught, {harmless} harmless", job.operation);
        assert!(caught > 0 && harmless > 0);
    }
}
