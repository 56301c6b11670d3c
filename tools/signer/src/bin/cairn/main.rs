//! The `cairn` command.

mod blob;
mod device;
mod image;
mod keygen;

use std::process::ExitCode;

use clap::Parser;

/// Signs OpenTitan boot images, and says whether a device will boot them
#[derive(Parser)]
#[command(name = "cairn", version)]
#[command(
    after_help = "Exit status: 0 accepted or done, 1 rejected, 2 bad usage or unreadable input."
)]
enum Command {
    /// Make a key pair
    Keygen(keygen::Keygen),
    /// Make a signed image from firmware
    Sign(image::Sign),
    /// Run the ROM's own code to learn whether a device boots an image
    Verify(device::Verify),
    /// Show an image's manifest, without checking any signature
    Inspect(image::Inspect),
    /// Write a device's OTP as one binary file
    Otp(device::Otp),
    /// Write a whole flash, with an image in each slot
    Flash(device::WriteFlash),
    /// Plain FIPS 205 SLH-DSA over any file
    #[command(subcommand)]
    Blob(blob::Blob),
}

fn main() -> ExitCode {
    cairn::cli::run(|command, _json| match command {
        Command::Keygen(command) => command.run(),
        Command::Sign(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Otp(command) => command.run(),
        Command::Flash(command) => command.run(),
        Command::Blob(command) => command.run(),
    })
}
