//! Keeps secrets out of messages, from the place where they come in.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

pub use secrecy::ExposeSecret;

/// A passphrase, a PIN or a private key. It has no `Display`, its `Debug` shows nothing, and it is
/// wiped when it is dropped.
pub type Secret = secrecy::SecretBox<Vec<u8>>;

/// Takes over the bytes, and leaves no copy.
pub fn secret(bytes: Vec<u8>) -> Secret {
    Secret::new(Box::new(bytes))
}

/// In a PKCS #11 URI, the PIN follows this.
const PIN_MARK: &[u8] = b"pin-value=";

fn pin_start(input: &[u8]) -> Option<usize> {
    let mark = input.windows(PIN_MARK.len()).position(|it| it.eq_ignore_ascii_case(PIN_MARK))?;
    Some(mark + PIN_MARK.len())
}

/// Whether something that the user wrote has a URI's PIN in it.
pub fn holds_pin(input: &[u8]) -> bool {
    pin_start(input).is_some()
}

/// A name or an argument in a form that may be quoted. A URI can be typed in any one's place.
pub fn without_pin(input: impl AsRef<OsStr>) -> OsString {
    let input = input.as_ref();
    match pin_start(input.as_bytes()) {
        Some(start) => OsStr::from_bytes(&[&input.as_bytes()[..start], b"..."].concat()).into(),
        None => input.into(),
    }
}
