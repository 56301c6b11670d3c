//! Signatures in PEM, hex or Base64, as key services return them.

use cairn_base::{Error, ErrorKind, ExposeSecret, Result, bail, files};
use cairn_formats::armour;

pub(crate) struct Decoded {
    pub bytes: Vec<u8>,
    pub encoding: &'static str,
}

/// `None` if the file is not text.
pub(crate) fn decode(content: &[u8]) -> Result<Option<Decoded>> {
    let is_binary = |letter: char| {
        letter == char::REPLACEMENT_CHARACTER || letter.is_control() && !letter.is_whitespace()
    };
    let Some(text) = files::text(content) else { return Ok(None) };
    if let Some(block) = armour::blocks(&text).next() {
        let bytes = block.decode().map_err(|error| Error::of(ErrorKind::Format, error))?;
        return Ok(Some(Decoded { bytes: bytes.expose_secret().clone(), encoding: "PEM" }));
    }
    if text.trim().is_empty() || text.contains(is_binary) {
        return Ok(None);
    }
    // A field that is cut from a JSON reply keeps its quotes.
    let text = text.trim().trim_matches('"');
    let groups = text.split(|between: char| between.is_whitespace() || ":,".contains(between));
    let digits: String =
        groups.map(|it| it.strip_prefix("0x").or(it.strip_prefix("0X")).unwrap_or(it)).collect();
    if digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        let Ok(bytes) = hex::decode(&digits) else {
            bail!(Format, "it has {} hex digits, which is an odd number", digits.len());
        };
        return Ok(Some(Decoded { bytes, encoding: "hex" }));
    }
    let Some(bytes) = armour::any_base64(text) else {
        bail!(
            Format,
            "it is text, but not a signature in hex, Base64 or PEM\nLeave only the signature in the file."
        );
    };
    Ok(Some(Decoded { bytes: bytes.expose_secret().clone(), encoding: "Base64" }))
}
