//! `cairn-sim`: runs the ROM and its firmware.

mod bench;
mod boot;
mod chip;
mod firmware;
mod leakage;
mod progress;
mod set;
mod sign;
mod sigverify;
mod svg;

use std::process::ExitCode;

use clap::Parser;

/// Runs Cairn's ROM and its firmware, on the RTL of its SoC or on an instruction simulator
#[derive(Parser)]
#[command(name = "cairn-sim", version)]
enum Command {
    /// Boot one or two images, and count the cycles
    Boot(boot::Arguments),
    /// Check an SLH-DSA signature of a file with the ROM's verifier, and count the cycles
    Sigverify(sigverify::Arguments),
    /// Measure every SLH-DSA set, boot times, and the cost of moving data
    Bench(bench::Arguments),
    /// Make an SLH-DSA public key on the signing build, and count the cycles
    Keygen(sign::Keygen),
    /// Sign a file on the signing build, and count the cycles
    Sign(sign::Sign),
    /// Test the signing engine for first-order leakage, on simulated power traces
    Leakage(leakage::Arguments),
}

fn main() -> ExitCode {
    cairn_cli::run(|command, json| match command {
        Command::Boot(arguments) => boot::run(&arguments, json),
        Command::Sigverify(arguments) => sigverify::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Keygen(arguments) => arguments.run(),
        Command::Sign(arguments) => arguments.run(),
        Command::Leakage(arguments) => leakage::run(&arguments),
    })
}
