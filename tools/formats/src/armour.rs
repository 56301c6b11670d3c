//! PEM, as it is after an editor or an e-mail: any line ends, indents, blank lines and letter case.
//!
//! The `pem` crate leaves copies of what it decodes in freed memory, and `pem-rfc7468` takes only
//! the strict form. So the blocks are found here, and constant-time Base64 does the rest.

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};
use cairn_base::{Result, Secret, bail, secret};
use zeroize::Zeroizing;

const DASHES: &str = "-----";

pub struct Block<'a> {
    pub label: &'a str,
    /// `None` if the END line is missing.
    body: Option<&'a str>,
}

/// Text outside the blocks is passed over.
pub fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let mut pieces = text.split(DASHES).skip(1).peekable();
    std::iter::from_fn(move || {
        let label = pieces.find_map(|piece| after(piece.trim_start_matches('-'), "BEGIN "))?;
        let body = pieces.next();
        let is_end =
            |piece: &&str| after(piece, "END ").is_some_and(|end| end.eq_ignore_ascii_case(label));
        Some(Block { label, body: pieces.next_if(is_end).and(body) })
    })
    .filter(|block| !block.label.contains(['\r', '\n']))
}

fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

impl Block<'_> {
    pub fn holds_key(&self) -> bool {
        self.label.split(' ').any(|word| word.eq_ignore_ascii_case("KEY"))
    }

    pub fn has_legacy_encryption(&self) -> bool {
        self.body.is_some_and(|body| body.contains("DEK-Info:"))
    }

    pub fn decode(&self) -> Result<Secret> {
        let Some(body) = self.body else {
            bail!(Key, "it has no END line to match its BEGIN line")
        };
        let Some(bytes) = base64::<Base64>(body) else {
            bail!(Key, "what is between its BEGIN and END lines is not Base64")
        };
        Ok(bytes)
    }
}

/// In either alphabet of RFC 4648, with or without padding.
pub fn any_base64(text: &str) -> Option<Secret> {
    let digits = text.trim_end_matches(|last: char| last == '=' || last.is_whitespace());
    base64::<Base64Unpadded>(digits).or_else(|| base64::<Base64UrlUnpadded>(digits))
}

/// Passes over white space.
fn base64<Variant: Encoding>(text: &str) -> Option<Secret> {
    let mut digits = Zeroizing::new(String::with_capacity(text.len()));
    digits.extend(text.split_whitespace());
    let mut bytes = Zeroizing::new(vec![0; digits.len()]);
    let length = Variant::decode(&*digits, &mut bytes).ok()?.len();
    bytes.truncate(length);
    Some(secret(std::mem::take(&mut bytes)))
}
