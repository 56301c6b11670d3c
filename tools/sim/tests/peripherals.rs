//! The UART, the timer and the interrupt controller, on the RTL and in the model. Offsets and bits
//! are typed from Earl Grey's register maps.

mod common;

use std::io::Cursor;

use cairn_sim::{End, Engine, Options, Rom, Run, Watch};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

const NAMES: &str = "
    .equ INTR_STATE, UART; .equ INTR_ENABLE, UART + 4; .equ INTR_TEST, UART + 8
    .equ CTRL, UART + 0x10; .equ STATUS, UART + 0x14; .equ RDATA, UART + 0x18; .equ WDATA, UART + 0x1c
    .equ FIFO_CTRL, UART + 0x20; .equ FIFO_STATUS, UART + 0x24; .equ TIMEOUT_CTRL, UART + 0x30
    .equ FAST, 0xffff0000
    .equ TIME, TIMER + 0x110; .equ COMPARE, TIMER + 0x118
    .equ PENDING, PLIC + 0x1000; .equ ENABLE, PLIC + 0x2000; .equ CLAIM, PLIC + 0x200004
    .macro wait loops; li t4, \\loops; 9: addi t4, t4, -1; bnez t4, 9b; .endm
    .macro vectors; la t0, table; csrw mtvec, t0; j 8f; .balign 256
        table: .rept 16; .word 0x342025f3; .endr; mv a0, a1; exit; 8:
    .endm
";

fn run_on(engine: Engine, source: &str, typed: &[u8]) -> Run {
    let mut options = Options::default();
    options.rom = Some(Rom::from_elf(&common::rom_elf(&format!("{NAMES}\n{source}"))).unwrap());
    (options.engine, options.lockstep, options.record_accesses) = (engine, false, true);
    options.max_cycles = Some(1_000_000);
    let mut watch = Watch::default();
    watch.input = Some(Box::new(Cursor::new(typed.to_vec())));
    cairn_sim::boot_watched(&[], &[], &options, watch).unwrap().run
}

/// Both engines must end alike, and print the same.
#[track_caller]
fn run(source: &str, typed: &[u8]) -> (End, Vec<u8>) {
    let [rtl, iss] = [Engine::Rtl, Engine::Iss].map(|engine| {
        let run = run_on(engine, source, typed);
        (run.end, run.console)
    });
    assert_eq!(rtl, iss, "{source}");
    rtl
}

#[track_caller]
fn assert_gives(source: &str, status: u32) {
    assert_eq!(run(source, b"").0, End::Exited { status }, "{source}");
}

#[test]
fn registers_start_as_in_an_earl_grey() {
    for (register, value) in [
        ("CTRL", 0),
        ("STATUS", 0x3c),
        ("TIMER + 0x10c", 0x1_0000),
        ("COMPARE + 4", u32::MAX),
        ("PLIC + 4 * 185", 0),
        ("CLAIM", 0),
    ] {
        assert_gives(&format!("get {register}"), value);
    }
    assert_gives("put CTRL, 0; get INTR_STATE", 0x101);
    assert_gives("put CTRL, -1; get CTRL", 0xffff_03f7);
    assert_gives(
        "put CONTROL + 0x2c, 2; put CONTROL + 0x18, 1; lw a1, (t5); get CONTROL + 0x2c; add a0, a0, a1",
        2,
    );
}

#[test]
fn the_first_two_registers_are_the_consoles_until_ctrl_is_written() {
    let source = "put UART + 4, 7; put UART, 'a'; put WDATA, 'b'; wait 200
        put CTRL, FAST | 1; put UART, 'c'; put WDATA, 'd'; get UART + 4";
    assert_eq!(run(source, b""), (End::Exited { status: 0 }, b"abd".into()));
}

#[test]
fn every_byte_is_echoed_at_any_rate_and_parity() {
    let typed: Vec<u8> = (0..=255).step_by(3).collect();
    for ctrl in [0xffff_0003_u32, 0x9123_0047, 0xc000_00c3] {
        // It is slow to start, so the receiver's queue fills.
        let source = format!(
            "put CTRL, {ctrl}; wait 9000; li s0, {}
            1: get STATUS; andi a0, a0, 0x21; bnez a0, 1b
            get RDATA; sw a0, 4(t5); addi s0, s0, -1; bnez s0, 1b; get INTR_STATE; andi a0, a0, 0xf8",
            typed.len()
        );
        assert_eq!(run(&source, &typed), (End::Exited { status: 0 }, typed.clone()));
    }
}

#[test]
fn the_line_loopback_echoes_without_the_receiver() {
    let run = run("put CTRL, FAST | 0x23; wait 9000; get FIFO_STATUS", b"abc");
    assert_eq!(run, (End::Exited { status: 0 }, b"abc".into()));
}

#[test]
fn the_65th_byte_overflows() {
    let send = |count| {
        format!(
            "put CTRL, FAST | 0x13; li s0, {count}; 1: put WDATA, 0; wait 100; addi s0, s0, -1; bnez s0, 1b
            get INTR_STATE; andi a0, a0, 8"
        )
    };
    assert_gives(&send(64), 0);
    assert_gives(&send(65), 8);
}

/// The model has no damaged frames.
#[test]
fn the_rtl_reports_wrong_parity_a_missing_stop_bit_and_a_break() {
    let errors = |source: &str| {
        let source = format!("{source}; wait 2000; get INTR_STATE; andi a0, a0, 0xb0");
        run_on(Engine::Rtl, &source, b"").end
    };
    let parity = "put CTRL, FAST | 0x53; put WDATA, 1; wait 10; put CTRL, FAST | 0xd3";
    assert_eq!(errors(parity), End::Exited { status: 0x80 });
    // A byte that leaves at the console's slow rate holds the line low for many frames.
    let low = |level: u32| {
        format!("put UART + 4, 100; put UART, 0; put CTRL, FAST | 0x13 | {level} << 8")
    };
    assert_eq!(errors(&low(1)), End::Exited { status: 0x30 });
    assert_eq!(errors(&low(2)), End::Exited { status: 0x10 });
}

#[test]
fn a_waiting_byte_times_out_and_wakes_the_core() {
    let source = "vectors; put CTRL, FAST | 3; put TIMEOUT_CTRL, 0x80000040; put INTR_ENABLE, 0x40
        put PLIC + 4 * 7, 1; put ENABLE, 1 << 7; li t0, 0x800; csrw mie, t0; wfi; get CLAIM";
    assert_eq!(run(source, b"x").0, End::Exited { status: 7 });
    assert!(matches!(run(source, b"").0, End::Asleep { .. }));
}

#[test]
fn each_interrupt_has_its_number_and_its_rank() {
    let timer = "put TIMER + 0x100, 1; put TIMER + 0x108, 1";
    let software = "put PLIC + 0x4000000, 1";
    let external = "put CTRL, 0; put INTR_ENABLE, 0x100; put PLIC + 4 * 9, 1; put ENABLE, 1 << 9";
    for (raise, cause) in
        [(vec![timer], 7), (vec![timer, software], 3), (vec![timer, software, external], 11)]
    {
        let source = format!(
            "vectors; {}; li t0, -1; csrw mie, t0; csrsi mstatus, 8; j .",
            raise.join("; ")
        );
        assert_gives(&source, 1 << 31 | cause);
    }
}

#[test]
fn the_timer_wakes_the_core_when_its_time_has_come() {
    let start =
        "put TIMER + 0x10c, 3 << 16 | 9; put TIME, -300; put COMPARE, 300; put COMPARE + 4, 1
        put TIMER + 0x100, 1; put TIMER + 4, 1; li t0, 0x80; csrw mie, t0";
    for engine in [Engine::Rtl, Engine::Iss] {
        let run = run_on(engine, &format!("{start}; wfi; get TIME"), b"");
        assert!(matches!(run.end, End::Exited { status: 300..=306 }), "{:?}", run.end);
        assert!((2000..2100).contains(&run.total_cycles), "{}", run.total_cycles);
    }
    assert_gives(&format!("vectors; {start}; csrsi mstatus, 8; j ."), 0x8000_0007);
    assert!(matches!(run(&format!("{start}; j ."), b"").0, End::Spinning { .. }));
    assert_gives(&format!("{start}; wfi; put COMPARE + 4, 2; get TIMER + 0x104"), 0);
}

/// After each access it waits until the UART is still, and the timer's step is zero. So time, which
/// the engines count differently, changes nothing.
fn random_accesses(rng: &mut StdRng) -> String {
    let mut source = String::from(
        "put TIMER + 0x10c, 0; j 7f; .macro still; jal settle; .endm
        settle: wait 75; ret; 7:",
    );
    for _ in 0..250 {
        let (any, few): (u32, u32) = (rng.r#gen(), rng.gen_range(0..12));
        let priority = format!("PLIC + 4 * {few}");
        let rate = *[0xffff_0000, 0xffff_0000, 0].choose(rng).unwrap();
        let choices = [
            ("INTR_STATE", any),
            ("INTR_ENABLE", any & 0x1ff),
            ("INTR_TEST", any & rng.r#gen::<u32>()),
            ("UART + 0xc", any),
            ("CTRL", rate | any & 0x317),
            ("STATUS", any),
            ("RDATA", any),
            ("WDATA", any),
            ("WDATA", any),
            ("WDATA", any),
            ("FIFO_CTRL", any & if few == 0 { 0xff } else { 0xfc }),
            ("FIFO_STATUS", any),
            ("TIMEOUT_CTRL", any >> 1),
            ("TIMER + 4", any),
            ("TIMER + 0x100", any),
            ("TIMER + 0x104", any),
            ("TIMER + 0x108", any),
            ("TIMER + 0x10c", any & 0xff00_ffff),
            ("TIME", few),
            ("TIME + 4", few % 2),
            ("COMPARE", few),
            ("COMPARE + 4", few % 2),
            (&priority, any),
            (&priority, any),
            ("PENDING", any),
            ("ENABLE", any),
            ("ENABLE + 20", any),
            ("PLIC + 0x200000", any),
            ("CLAIM", few),
            ("CLAIM", few),
            ("PLIC + 0x4000000", any),
        ];
        let &(register, value) = choices.choose(rng).unwrap();
        source += &match (register, rng.r#gen()) {
            // Before CTRL is written, these two are the console's.
            ("INTR_STATE" | "INTR_ENABLE", _) if !source.contains("put CTRL") => String::new(),
            ("CTRL", true) => format!("put CTRL, {value}; wait 2400\n"),
            (_, true) => format!("put {register}, {value}; still\n"),
            (_, false) => format!(
                "get {register}; still; csrr a0, mip; li t5, CONTROL; srli a0, a0, 3; sw a0, (t5)\n"
            ),
        };
    }
    source
}

#[test]
fn the_model_answers_random_accesses_as_the_rtl_does() {
    for seed in 0..cairn_sweep::either(4, 40) {
        let source = random_accesses(&mut StdRng::seed_from_u64(seed));
        let [rtl, iss] = [Engine::Rtl, Engine::Iss].map(|engine| {
            let run = run_on(engine, &source, b"");
            assert!(matches!(run.end, End::Exited { .. }), "{:?}", run.end);
            let seen = run.accesses.iter().map(|it| (it.address, it.write, it.data));
            (seen.collect::<Vec<_>>(), run.console)
        });
        for (index, pair) in rtl.0.iter().zip(&iss.0).enumerate() {
            assert_eq!(
                pair.0,
                pair.1,
                "seed {seed}: {:x?}",
                &rtl.0[index.saturating_sub(8)..index]
            );
        }
        assert!(rtl.0.len() > 200);
        assert_eq!(rtl.1, iss.1, "seed {seed}");
    }
}
