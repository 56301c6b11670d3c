//! Keeps secrets out of messages, from the place where they come in.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

pub use secrecy::ExposeSecret;
use zeroize::Zeroizing;

/// A passphrase, a PIN or a private key. It has no `Display`, its `Debug` shows nothing, and it is
/// wiped when it is dropped.
pub type Secret = secrecy::SecretBox<Vec<u8>>;

/// Takes over the bytes, and leaves no copy.
pub fn secret(bytes: Vec<u8>) -> Secret {
    Secret::new(Box::new(bytes))
}

/// In a PKCS #11 URI, the PIN follows `pin-value=`. This also finds it after a slip, such as
/// `pin_value:`, `pin-value%3D` or `?pin=`.
fn pin_start(input: &[u8]) -> Option<usize> {
    const MAX_NAME_BYTES: usize = 32;
    let input = Zeroizing::new(input.to_ascii_lowercase());
    (0..input.len()).find_map(|start| {
        let rest = input[start..].strip_prefix(b"pin")?;
        let is_in_name = |byte: &&u8| byte.is_ascii_lowercase() || b"-_ ".contains(byte);
        let (name, rest) =
            rest.split_at(rest.iter().take(MAX_NAME_BYTES).take_while(is_in_name).count());
        let signs: &[&[u8]] = if name.trim_ascii_end().ends_with(b"value") {
            &[b"=", b":", b"%3d"]
        } else {
            let starts_attribute = input[..start].last().is_some_and(|it| b":;?&,".contains(it));
            if starts_attribute && name.trim_ascii_end() != b"-source" { &[b"="] } else { &[] }
        };
        let pin = signs.iter().find_map(|sign| rest.strip_prefix(*sign))?;
        Some(input.len() - pin.len())
    })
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
