//! Small programs for the core, assembled as the tests run.

use std::fs;
use std::process::Command;

use rom_sys::bindings as rom;

/// Names for the programs, from the ROM's own headers.
fn prelude() -> String {
    let names = [
        ("ROM", rom::kRomBase),
        ("SRAM", rom::kSramBase),
        ("FLASH", rom::kFlashBase),
        ("WINDOW", rom::kWindowBase),
        ("UART", rom::kUartBase),
        ("TIMER", rom::kTimerBase),
        ("PLIC", rom::kPlicBase),
        ("OWNER_WINDOW", rom::kOwnerWindowBase),
        ("OTP", rom::kOtpBase),
        ("CONTROL", rom::kControlBase),
        ("GATE", rom::kGateBase),
        ("HASH", rom::kHashBase),
    ];
    let names = names.map(|(name, value)| format!(".equ {name}, {value}\n")).concat();
    names
        + ".macro put address, value; li t5, \\address; li t6, \\value; sw t6, (t5); .endm
           .macro get address; li t5, \\address; lw a0, (t5); .endm
           .macro exit; li t5, CONTROL; sw a0, 8(t5); j .; .endm\n"
}

/// An ELF file whose code starts at `address`.
pub fn assemble(address: u32, source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.s"),
        format!("{}.global _start\n_start:\n{source}\n", prelude()),
    )
    .unwrap();
    let output = Command::new("riscv64-unknown-elf-gcc")
        .args(["-march=rv32imc", "-misa-spec=2.2", "-mabi=ilp32", "-nostdlib", "-Wl,-n", "a.s"])
        .arg(format!("-Wl,-Ttext={address:#x}"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.path().join("a.out")).unwrap()
}

/// A ROM that runs `source` and exits with `a0`. A trap halts it as it would the shipped ROM.
pub fn rom_elf(source: &str) -> Vec<u8> {
    let trap = format!(
        "csrr a0, mcause; slli a0, a0, 24; li a1, {}; or a0, a0, a1; li t5, CONTROL; sw a0, 4(t5); j .",
        rom::kErrorTrap
    );
    assemble(rom::kRomBase, &format!("{trap}\n.org 0x80\nreset:\n{source}\nexit"))
}
