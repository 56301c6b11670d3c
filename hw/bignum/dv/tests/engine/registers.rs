//! The register port, and the lifetime of a result.

use cairn_bignum_dv::{
    Access, Bench, COMMAND, Job, KEY, Operation, RESULT, Rtl, SIGNATURE, WINDOW_WORDS,
};
use rand::Rng;

use crate::curve::{Case, all_ones};
use crate::rsa3072;

const PORT_BYTES: u32 = 1 << 12;

/// A bench that holds a result, and the job that gave it.
fn after_success(operation: Operation) -> (Bench, Job) {
    let mut bench = Bench::new(20);
    let job = match operation {
        Operation::Ecdsa => Case::random(&mut bench.rng).job(),
        Operation::Rsa => rsa3072::random_job(&mut bench.rng),
    };
    assert!(bench.run(&job).is_some());
    (bench, job)
}

#[test]
fn there_is_no_result_after_reset() {
    assert_eq!(Bench::new(21).read(RESULT, WINDOW_WORDS), all_ones(256));
}

#[test]
#[should_panic(expected = "an assertion in the RTL failed")]
fn a_request_that_changes_before_its_answer_fails_an_assertion() {
    let mut rtl = Rtl::default();
    rtl.begin(Access::Read { offset: KEY });
    rtl.begin(Access::Read { offset: SIGNATURE });
}

#[test]
fn every_offset_reads_and_writes_as_in_the_model() {
    let mut bench = Bench::new(22);
    let offsets = || (0..PORT_BYTES).step_by(4);
    let writable = offsets()
        .filter_map(|offset| bench.access(Access::Write { offset, value: !offset }, &[1; 32]).0);
    assert_eq!(writable.count(), 1 + 2 * WINDOW_WORDS);
    let readable = offsets().filter_map(|offset| bench.access(Access::Read { offset }, &[2; 32]).0);
    assert_eq!(readable.count(), 8 + 3 * WINDOW_WORDS);
}

#[test]
fn random_traffic_matches_the_model() {
    let mut bench = Bench::new(23);
    for round in 0..8 {
        let job = if round % 2 == 0 {
            Case::random(&mut bench.rng).job()
        } else {
            rsa3072::random_job(&mut bench.rng)
        };
        for write in job.writes() {
            bench.access(write, &job.digest);
        }
        // The first of these, of whatever kind, arrives during the command.
        for _ in 0..4000 {
            let rng = &mut bench.rng;
            let (offset, value, digest) =
                (4 * rng.gen_range(0..PORT_BYTES / 4), rng.r#gen::<u32>(), rng.r#gen());
            let access = match rng.gen_range(0..2000) {
                0 => Access::Write { offset: COMMAND, value: value << 12 | job.operation as u32 },
                1..4 => Access::Write { offset: COMMAND, value },
                4..200 => Access::Write { offset, value },
                _ => Access::Read { offset },
            };
            bench.access(access, &digest);
        }
    }
}

#[test]
fn a_write_during_a_command_waits_and_then_discards_the_result() {
    let mut bench = Bench::new(24);
    let job = Case::random(&mut bench.rng).job();
    for write in job.writes() {
        bench.access(write, &job.digest);
    }
    assert_eq!(
        bench.access(Access::Write { offset: KEY, value: 0 }, &job.digest).1,
        Operation::Ecdsa.cycles()
    );
    assert_eq!(bench.read(RESULT, WINDOW_WORDS), job.failure());
}

#[test]
fn any_operand_write_discards_the_result() {
    for (operation, offset) in [(Operation::Ecdsa, KEY + 4 * 95), (Operation::Rsa, SIGNATURE)] {
        let (mut bench, job) = after_success(operation);
        let value = bench.access(Access::Read { offset }, &job.digest).0.unwrap();
        bench.access(Access::Write { offset, value }, &job.digest);
        assert_eq!(bench.read(RESULT, WINDOW_WORDS), job.failure());
    }
}

#[test]
fn a_refused_write_keeps_the_result() {
    let (mut bench, job) = after_success(Operation::Ecdsa);
    for offset in [RESULT, KEY + PORT_BYTES / 2, COMMAND + PORT_BYTES / 2] {
        assert_eq!(bench.access(Access::Write { offset, value: 0 }, &job.digest).0, None);
    }
    assert_eq!(bench.read(RESULT, WINDOW_WORDS), job.signature & all_ones(256));
}

#[test]
fn an_unknown_operation_discards_the_result() {
    let (mut bench, job) = after_success(Operation::Ecdsa);
    for bit in 0..12 {
        bench.access(
            Access::Write { offset: COMMAND, value: Operation::Ecdsa as u32 ^ 1 << bit },
            &job.digest,
        );
        assert_eq!(bench.read(RESULT, WINDOW_WORDS), job.failure());
    }
}

#[test]
fn a_failed_command_discards_the_result() {
    for (first, second) in [(Operation::Ecdsa, Operation::Rsa), (Operation::Rsa, Operation::Ecdsa)]
    {
        let (mut bench, job) = after_success(first);
        bench.access(Access::Write { offset: COMMAND, value: second as u32 }, &job.digest);
        assert_eq!(bench.read(RESULT, WINDOW_WORDS), job.failure());
    }
}

#[test]
fn a_repeated_command_takes_the_new_digest() {
    let (mut bench, job) = after_success(Operation::Ecdsa);
    let r = bench.read(RESULT, WINDOW_WORDS);
    for (digest, matches) in [([7; 32], false), (job.digest, true)] {
        bench.access(Access::Write { offset: COMMAND, value: Operation::Ecdsa as u32 }, &digest);
        assert_eq!(bench.read(RESULT, WINDOW_WORDS) == r, matches);
    }
}
