//! Verification with no operating system: `--no-default-features`, and an allocator of one's own.

#![no_std]

use slh_dsa::{Message, ParameterSet, VerifyingKey};

pub fn is_genuine(key: &[u8; 32], firmware: &[u8], signature: &[u8]) -> bool {
    let verdict = VerifyingKey::from_bytes(ParameterSet::SHA2_128S, key)
        .and_then(|key| key.verify(&Message::pure(firmware, b"")?, signature));
    verdict.is_ok()
}

/// `std` has one too, so this does not compile if any dependency links that.
#[cfg(not(feature = "std"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
