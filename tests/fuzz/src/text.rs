//! What the targets for text files share.

use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::fixtures::{ECDSA, RSA, SLH_DSA};

/// Reads `bytes`, and checks that the same text reads the same however an editor saves it.
pub fn read_as_saved<T: PartialEq + Debug>(
    bytes: &[u8],
    read: impl Fn(&[u8]) -> cairn::Result<T>,
) -> cairn::Result<T> {
    let result = read(bytes);
    let plain = |text: &&str| !text.contains(['\0', '\r', '\u{feff}']);
    if let Some(text) = str::from_utf8(bytes).ok().filter(plain) {
        let marked = format!("\u{feff}{text}");
        for (how, saved) in [
            ("CRLF", text.replace('\n', "\r\n").into_bytes()),
            ("UTF-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("a byte-order mark", marked.into_bytes()),
        ] {
            assert_eq!(read(&saved).ok().as_ref(), result.as_ref().ok(), "saved with {how}");
        }
    }
    result
}

/// Specs and devices name other files. With no slash, and no `\u002f`, they stay in their folder.
/// A comment that began with a slash is still a comment.
pub fn confined(bytes: &[u8]) -> Vec<u8> {
    let digits: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    let has_escape = digits.windows(5).any(|five| five.eq_ignore_ascii_case(b"u002f"));
    let leads_out = |byte| byte == b'/' || (has_escape && byte == b'\\');
    bytes.iter().map(|&byte| if leads_out(byte) { b'#' } else { byte }).collect()
}

/// A scratch folder with the public keys that the seeds name.
pub struct Folder(TempDir);

static KEY_FILES: LazyLock<[(&str, String); 3]> = LazyLock::new(|| {
    [("ecdsa", ECDSA.public_key()), ("rsa", RSA.public_key()), ("slh", SLH_DSA.clone())]
        .map(|(name, key)| (name, key.to_pem().expect("a key has a PEM form")))
});

thread_local! {
    pub static FOLDER: Folder = {
        let folder = Folder(TempDir::new().expect("a scratch folder"));
        for (name, text) in &*KEY_FILES {
            folder.write(&format!("{name}.pub.pem"), text.as_bytes());
        }
        folder
    };
}

impl Folder {
    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.path().join(name);
        // ext4 flushes a file that is written over, which is slow.
        let _ = std::fs::remove_file(&path);
        std::fs::write(&path, bytes).expect("a scratch file");
        path
    }
}
