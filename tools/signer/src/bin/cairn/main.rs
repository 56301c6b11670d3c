//! The `cairn` command.

mod blob;
mod bulk;
mod flash;
mod image;
mod inspect;
mod keygen;
mod memory_output;
mod offline;
mod otp;
mod verify;

use std::alloc::System;
use std::process::ExitCode;

use clap::Parser;
use zeroizing_alloc::ZeroAlloc;

/// Cairn wipes its own secrets. This also wipes the copies that its dependencies make.
#[global_allocator]
static ALLOCATOR: ZeroAlloc<System> = ZeroAlloc(System);

/// More stack than any command uses.
const STACK_BYTES: usize = 256 << 10;

/// Signs OpenTitan boot images, and says whether a device will boot them
#[derive(Parser)]
#[command(name = "cairn", version)]
#[command(
    after_help = "Exit status: 0 accepted or done, 1 rejected, 2 bad usage or unreadable input."
)]
enum Command {
    /// Make a key pair
    Keygen(keygen::Keygen),
    /// Give the public half of a key
    Pubkey(keygen::Pubkey),
    /// Make a signed image from firmware
    Sign(image::Sign),
    /// Write what must be signed, from public keys alone
    Prepare(offline::Prepare),
    /// Check signatures that were made elsewhere, and make the image
    Attach(offline::Attach),
    /// Learn whether a device boots an image, or whether given keys signed it
    Verify(verify::Verify),
    /// Show an image, a flash or OTP, without checking any signature
    Inspect(inspect::Inspect),
    /// Write a device's OTP, or list the fuses that a change to it burns
    Otp(otp::Otp),
    /// Write a whole flash, with each image in its place
    Flash(flash::WriteFlash),
    /// Plain FIPS 205 SLH-DSA over any file
    #[command(subcommand)]
    Blob(blob::Blob),
}

impl Command {
    // A frame of its own, so that all of it lies in the stack that `main` wipes.
    #[inline(never)]
    fn run(self) -> cairn::Result<cairn::cli::Report> {
        match self {
            Self::Keygen(command) => command.run(),
            Self::Pubkey(command) => command.run(),
            Self::Sign(command) => command.run(),
            Self::Prepare(command) => command.run(),
            Self::Attach(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Otp(command) => command.run(),
            Self::Flash(command) => command.run(),
            Self::Blob(command) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    cairn::cli::run(|command: Command, _json| {
        let report = command.run();
        zeroize::zeroize_stack::<STACK_BYTES>();
        report
    })
}
