//! Recognises a key's own text, as a CI system's secret holds it, where a name was expected.

use cairn_base::ExposeSecret;
use cairn_formats::armour;
use cairn_formats::key_file::{KeyFile, is_key_file};

/// 32 bytes in Base64. No private key has fewer.
const LEAST_KEY_DIGITS: usize = 43;

/// Whether it has a line of PEM's armour, DER, a JSON Web Key, or a private key in Base64 or hex.
pub(crate) fn holds_key(text: &str) -> bool {
    let capitals = text.to_ascii_uppercase();
    let marks = ["---BEGIN", "PRIVATE KEY--", "\"KTY\""];
    starts_like_der(text)
        || marks.iter().any(|mark| capitals.contains(mark))
        || runs(&unwrapped(text)).any(decodes_to_key)
}

/// A shell drops the NULs of `$(cat key.der)`, so it no longer parses. But it still starts with the
/// tag of a sequence, and soon has that of an integer or an object identifier, as no name does.
fn starts_like_der(text: &str) -> bool {
    text.starts_with('\x30') && text.chars().take(12).any(|tag| matches!(tag, '\x02' | '\x06'))
}

/// The stretches that may be a bare key or a line of one. They may as well be a digest.
pub(crate) fn possible_keys(text: &str) -> Vec<&str> {
    let is_random = |run: &str| {
        let share = |is: fn(&u8) -> bool| 100 * run.bytes().filter(is).count() / run.len();
        let is_hex = run.trim_start_matches("0x").bytes().all(|digit| digit.is_ascii_hexdigit());
        // Base64 has 41% of each case, and 3% of signs. A path has few capitals, or many signs.
        let has_both_cases = share(u8::is_ascii_uppercase).min(share(u8::is_ascii_lowercase)) > 10;
        is_hex || (has_both_cases && share(u8::is_ascii_punctuation) < 17)
    };
    match runs(&unwrapped(text)).any(is_random) {
        // The last line may be short, but is still longer than most words of a message.
        true => text.split(|it| !is_digit(it)).filter(|piece| piece.len() >= 8).collect(),
        false => Vec::new(),
    }
}

/// Without line ends, be they real or written as in JSON.
fn unwrapped(text: &str) -> String {
    text.replace("\\n", "").replace("\\r", "").replace(|it: char| it.is_whitespace(), "")
}

/// Of either alphabet of Base64, and so of hex.
fn is_digit(character: char) -> bool {
    character.is_ascii_alphanumeric() || "+/-_".contains(character)
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !is_digit(it)).filter(|run| run.len() >= LEAST_KEY_DIGITS)
}

fn decodes_to_key(run: &str) -> bool {
    let is_private = |bytes: &[u8]| {
        is_key_file(bytes) && !KeyFile::parse(bytes).is_ok_and(|key| key.is_public())
    };
    armour::any_base64(run).is_some_and(|bytes| is_private(bytes.expose_secret()))
        || hex::decode(run.trim_start_matches("0x")).is_ok_and(|bytes| is_private(&bytes))
}
