//! The buses, memories and small devices, as programs in ROM see them.

mod common;

use cairn_sim::{Boot, End, Engine, Options, Rom};
use rom_sys::bindings as rom;

const FETCH_FAULT: Option<u8> = Some(1);
const LOAD_FAULT: Option<u8> = Some(5);
const STORE_FAULT: Option<u8> = Some(7);

/// With RLB set, this lets entry 0 allow everything, so that only the bus can refuse.
const NO_PMP: &str = "li t0, -1; csrw pmpaddr0, t0; csrsi pmpcfg0, 0x1f";

fn options(source: &str) -> Options {
    let mut options = Options::default();
    options.rom = Some(Rom::from_elf(&common::rom_elf(source)).unwrap());
    options.max_cycles = Some(20_000);
    options.record_accesses = true;
    options
}

/// Each word of flash holds its own offset.
fn boot(options: &Options) -> Boot {
    let flash: Vec<u8> = (0..rom::kFlashSizeBytes).step_by(4).flat_map(u32::to_le_bytes).collect();
    cairn_sim::boot(&flash, &[], options).unwrap()
}

/// Both engines must agree on it, and on the exception that led to it.
#[track_caller]
fn end(source: &str) -> End {
    let [rtl, iss] = [Engine::Rtl, Engine::Iss].map(|engine| {
        let mut options = options(source);
        options.engine = engine;
        let run = boot(&options).run;
        (run.end, run.exception)
    });
    assert_eq!(rtl, iss, "{source}");
    rtl.0
}

#[track_caller]
fn assert_gives(source: &str, status: u32) {
    assert_eq!(end(source), End::Exited { status }, "{source}");
}

#[test]
fn memories_take_bytes_and_reach_their_ends() {
    assert_gives("get FLASH + 0xffffc", 0xffffc);
    assert_gives("li t0, FLASH + 0x1234; lbu a0, 1(t0)", 0x12);
    assert_gives("j 1f; 2: .byte 7, 9; 1: lbu a0, 2b + 1", 9);
    assert_gives("get ROM + 0x7ffc", 0);
    let bytes = "put SRAM + 0x1fffc, 0x11223344; sb zero, 1(t5); get SRAM + 0x1fffc";
    assert_gives(bytes, 0x1122_0044);
}

#[test]
fn the_bus_refuses_what_is_not_there() {
    for (source, cause) in [
        ("get ROM - 4", LOAD_FAULT),
        ("get ROM + 0x8000", LOAD_FAULT),
        ("get SRAM + 0x20000", LOAD_FAULT),
        ("get FLASH + 0x100000", LOAD_FAULT),
        ("get WINDOW", LOAD_FAULT),
        ("put CONTROL + 12, 1; get WINDOW + 0x80000", LOAD_FAULT),
        ("get UART + 0x1004", LOAD_FAULT),
        ("get UART + 0x34", LOAD_FAULT),
        ("get UART", LOAD_FAULT),
        ("put CONTROL + 12, 3; get OWNER_WINDOW", LOAD_FAULT),
        ("get TIMER + 8", LOAD_FAULT),
        ("get TIMER + 0x120", LOAD_FAULT),
        ("get PLIC + 4 * 186", LOAD_FAULT),
        ("get PLIC + 0x1018", LOAD_FAULT),
        ("put PLIC + 0x200008, 0", STORE_FAULT),
        ("get PLIC + 0x8000000", LOAD_FAULT),
        ("li t0, SRAM + 0x1fffe; lw a0, (t0)", LOAD_FAULT),
        ("get OTP + 0x808", LOAD_FAULT),
        ("li t0, OTP; lb a0, (t0)", LOAD_FAULT),
        ("li t0, OTP; lw a0, 2(t0)", LOAD_FAULT),
        ("li t0, UART; sb a0, (t0)", STORE_FAULT),
        ("put CONTROL + 0x14, 0", STORE_FAULT),
        ("put OTP, 0", STORE_FAULT),
        ("put ROM, 0", STORE_FAULT),
        ("put FLASH, 0", STORE_FAULT),
        ("put SRAM, 0x00010001; jr t5", FETCH_FAULT),
        ("li t0, FLASH; jr t0", FETCH_FAULT),
    ] {
        assert_eq!(end(&format!("{NO_PMP}; {source}")).trap_cause(), cause, "{source}");
    }
}

#[test]
fn epmp_is_set_from_reset() {
    for (csr, value) in [
        ("pmpcfg0", 0x009d_0000),
        ("pmpcfg1", 0x0000_9900),
        ("pmpcfg2", 0x8b00_0000),
        ("pmpcfg3", 0x9b00_0000),
        ("pmpaddr2", 0x2fff),
        ("pmpaddr5", 0x0801_ffff),
        ("pmpaddr10", 0x1000_0000),
        ("pmpaddr11", 0x1400_0000),
        ("pmpaddr15", 0x0400_3fff),
        ("0x747", 0b110),
    ] {
        assert_gives(&format!("csrr a0, {csr}"), value);
    }
    assert_eq!(end("put CONTROL + 12, 1; get WINDOW").trap_cause(), LOAD_FAULT);
}

#[test]
fn the_window_shows_either_slot() {
    assert_gives(&format!("{NO_PMP}; put CONTROL + 12, 1; get WINDOW + 0x7fffc"), 0x7fffc);
    assert_gives(&format!("{NO_PMP}; put CONTROL + 12, 3; get WINDOW + 0x400"), 0x80400);
    assert_gives(&format!("{NO_PMP}; put CONTROL + 12, 7; get OWNER_WINDOW + 0x10000"), 0x10000);
    assert_gives(&format!("{NO_PMP}; put CONTROL + 12, 12; get OWNER_WINDOW + 0x10000"), 0x90000);
}

#[test]
fn rom_and_sram_take_one_cycle_and_the_rest_wait_in_the_stage() {
    for (address, wait_states, each) in [
        ("SRAM", 3, 1),
        ("ROM", 3, 1),
        ("UART + 4", 3, 2),
        ("OTP", 3, 3),
        ("FLASH", 0, 2),
        ("FLASH", 3, 5),
        ("FLASH", 255, 257),
    ] {
        let cycles = |loads| {
            let mut options =
                options(&format!("li t0, {address}; .rept {loads}; lw a1, (t0); .endr"));
            options.flash_wait_states = wait_states;
            boot(&options).cycles
        };
        assert_eq!(cycles(20) - cycles(10), 10 * each, "{address}");
    }
}

#[test]
fn the_uart_loses_nothing_when_its_queue_is_full() {
    for divisor in [0, 1, 2, 4, 7] {
        let send = "li t0, UART; li a0, 255; 1: sw a0, (t0); addi a0, a0, -1; bgez a0, 1b";
        let console = boot(&options(&format!("put UART + 4, {divisor}; {send}"))).run.console;
        assert_eq!(console, (0..=255).rev().collect::<Vec<u8>>(), "divisor {divisor}");
    }
}

#[test]
fn otp_turns_slh_dsa_off_in_test_unlocked_alone() {
    let options = options("get OTP + 0x800; put SRAM, 0; sw a0, (t5); get OTP + 0x804");
    let tests =
        (0..=17).map(|times| (rom::kRawTestUnlocked0 * times, times % 2 == 1 && times < 16));
    for (life_cycle, off) in tests.chain([(rom::kRawRma, false)]) {
        let mut otp = [0_u32; 512];
        otp[rom::kOtpLifeCycle as usize / 4] = life_cycle;
        otp[rom::kOtpSpxEnable as usize / 4] = 5;
        let run = cairn_sim::boot(&[], bytemuck::cast_slice(&otp), &options).unwrap().run;
        assert_eq!(run.accesses[0].data, life_cycle);
        assert_eq!(run.end, End::Exited { status: if off { rom::kSpxSuccess } else { 5 } });
    }
}

#[test]
fn nothing_follows_a_halt() {
    let run =
        boot(&options("li t0, CONTROL; li t1, UART; li a0, 9; sw a0, 4(t0); sw a0, (t1)")).run;
    assert!(matches!(run.end, End::Halted { fault: 9, .. }), "{:?}", run.end);
    assert_eq!(run.console, b"");
}

#[test]
fn a_double_fault_is_an_alert() {
    assert_eq!(end("li t0, SRAM; csrw mtvec, t0; ecall"), End::Alert);
}

#[test]
fn accesses_are_recorded() {
    let run =
        boot(&options("get UART + 4; li t0, SRAM + 4; sb a0, 2(t0); get FLASH; put OTP, 7")).run;
    let seen = run.accesses.iter().map(|it| (it.address, it.write, it.byte_enables, it.error));
    let expected = [
        (rom::kUartBase + 4, false, 15, false),
        (rom::kSramBase + 4, true, 4, false),
        (rom::kOtpBase, true, 15, true),
        (rom::kControlBase + 4, true, 15, false),
    ];
    assert_eq!(seen.collect::<Vec<_>>(), expected);
    assert_eq!([0, 1, 2].map(|i| run.accesses[i].data), [4, 4 << 16, 7]);
}

#[test]
fn hangs_are_told_from_loops_that_end() {
    assert_eq!(end("j ."), End::Spinning { pc: 0x8080 });
    assert_eq!(end("beq zero, zero, ."), End::Spinning { pc: 0x8080 });
    assert_eq!(end("wfi"), End::Asleep { pc: 0x8080 });
    assert_eq!(end("1: nop; j 1b"), End::CycleLimit);
    assert_gives("la ra, 1f; 1: jalr ra; li a0, 6", 6);
}

#[test]
fn the_csrs_that_firmware_uses_are_alike_on_both_engines() {
    for (source, value) in [
        ("csrr a0, misa", 0x4090_1104),
        ("csrr a0, marchid", 22),
        ("csrr a0, mstatus", 0x80),
        ("li a0, -9; csrw mstatus, a0; csrr a0, mstatus", 0x0022_1880),
        ("li a0, 0x800; csrw mstatus, a0; csrr a0, mstatus", 0),
        ("li a0, -1; csrw mie, a0; csrr a0, mie", 0x7fff_0888),
        ("li a0, 0x80000027; csrw mcause, a0; csrr a0, mcause", 0x8000_0007),
        ("li a0, -2; csrw mcause, a0; csrr a0, mcause", !1),
        ("li a0, 9; csrw mtval, a0; csrr a0, mtval", 9),
        ("li a0, 9; csrw mcycleh, a0; csrr a0, mcycleh", 9),
        ("csrr a1, minstret; nop; nop; csrr a0, minstret; sub a0, a0, a1", 3),
    ] {
        assert_gives(source, value);
    }
    assert_eq!(end(".word 0xffffffff").trap_cause(), Some(2));
    assert_eq!(end("ebreak").trap_cause(), Some(3));
}

#[test]
fn epmp_treats_user_mode_and_lockdown_alike_on_both_engines() {
    const CALL: Option<u8> = Some(8);
    let in_user_mode = |source| format!("la t0, 1f; csrw mepc, t0; mret; 1: {source}; ecall");
    let entry_0 =
        |config| format!("li t0, SRAM >> 2; csrw pmpaddr0, t0; li t0, {config}; csrs pmpcfg0, t0");
    assert_eq!(end(&in_user_mode("csrr a0, mstatus")).trap_cause(), Some(2));
    assert_eq!(end(&format!("{}; {}", entry_0(0x11), in_user_mode("get SRAM"))).trap_cause(), CALL);
    assert_eq!(
        end(&format!("{}; {}", entry_0(0x11), in_user_mode("put SRAM, 0"))).trap_cause(),
        STORE_FAULT
    );
    let as_user = "li t0, 1 << 17; csrs mstatus, t0";
    assert_eq!(
        end(&format!("{}; {as_user}; put SRAM, 0", entry_0(0x11))).trap_cause(),
        STORE_FAULT
    );

    // The rows of Smepmp's table that allow machine mode an access, as the bits L, X, W and R.
    let rows_that_allow = |access| -> Vec<_> {
        (0..16)
            .filter(|row| {
                let entry = entry_0(0x10 | row & 7 | (row & 8) << 4);
                end(&format!("csrsi 0x747, 1; {entry}; {access}")).trap_cause().is_none()
            })
            .collect()
    };
    assert_eq!(
        rows_that_allow("get SRAM"),
        [0b0010, 0b0110, 0b1001, 0b1011, 0b1101, 0b1110, 0b1111]
    );
    assert_eq!(rows_that_allow("put SRAM, 0"), [0b0010, 0b0110, 0b1011]);
}

#[test]
fn threads_and_both_cores_give_the_same_run() {
    let run = |lockstep| {
        let mut options = options("put UART, 65; put CONTROL, 3; get FLASH + 8");
        options.lockstep = lockstep;
        let run = boot(&options).run;
        (run.end, run.phases, run.console, run.accesses)
    };
    let expected = run(true);
    assert_eq!(expected.0, End::Exited { status: 8 });
    std::thread::scope(|scope| {
        for lockstep in [true, false, true, false] {
            let expected = &expected;
            scope.spawn(move || assert_eq!(&run(lockstep), expected));
        }
    });
}

#[test]
fn too_much_flash_or_otp_is_an_error() {
    assert!(
        cairn_sim::boot(&vec![0; rom::kFlashSizeBytes as usize + 1], &[], &Options::default())
            .is_err()
    );
    assert!(
        cairn_sim::boot(&[], &[0; rom::kOtpSizeBytes as usize + 1], &Options::default()).is_err()
    );
}
