//! What a file is, for a message about one that is in the wrong place.

use file_format::FileFormat;

use crate::key_file;

/// Completes "this is ...". `None` for bytes of no known type, such as machine code.
pub fn describe(bytes: &[u8]) -> Option<String> {
    if key_file::is_key_file(bytes) {
        return Some("a key".into());
    }
    match FileFormat::from_bytes(bytes) {
        FileFormat::ArbitraryBinaryData | FileFormat::Empty => None,
        FileFormat::PlainText => Some("text".into()),
        format => Some(match format.short_name() {
            Some(short) => format!("a file of the type {short} ({})", format.name()),
            None => format!("a file of the type {}", format.name()),
        }),
    }
}
