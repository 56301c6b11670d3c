//! The secret in a file is its first line, and tools differ on what that is.

use cairn_base::{Result, Secret, bail, files, secret};

use crate::secret_sources::has_lost_bytes;

const OPENSSL_MAX_BYTES: usize = 1023;

/// What the file's writer would type: the line without its end or a byte-order mark. A line that is
/// not Unicode is taken as the bytes that it is.
pub fn as_meant(content: &[u8]) -> Result<Secret> {
    let line = match as_text(content) {
        Some(text) if has_lost_bytes(&text) => as_bytes(content),
        text => text,
    };
    let Some(line) = line else {
        bail!(Credentials, "the file's first line is empty, or the file has a NUL byte in it");
    };
    Ok(line)
}

/// `None` if the line has a NUL, at which other tools would cut it short.
fn as_bytes(content: &[u8]) -> Option<Secret> {
    let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
    let line = content.split(|byte| b"\r\n".contains(byte)).next()?;
    (!line.contains(&0)).then(|| secret(line.into()))
}

/// Whether anything but blank lines follows the first.
pub(crate) fn is_followed(content: &[u8]) -> bool {
    files::secret_text(content).is_some_and(|text| text.trim_end().contains(['\r', '\n']))
}

/// As `openssl -passin file:` has it, with any byte-order mark and carriage return.
pub(crate) fn as_openssl_reads(content: &[u8]) -> Option<Secret> {
    let line = content.split(|byte| b"\n\0".contains(byte)).next()?;
    (!line.is_empty()).then(|| secret(line[..line.len().min(OPENSSL_MAX_BYTES)].into()))
}

/// In UTF-8, with U+FFFD for whatever does not decode.
pub(crate) fn as_text(content: &[u8]) -> Option<Secret> {
    let text = files::secret_text(content)?;
    let line = text.split(['\r', '\n']).next()?;
    (!line.is_empty()).then(|| secret(line.into()))
}
