//! VMEM, the text that Verilog's `$readmemh` takes, in words of 32 bits with no check bits.

use cairn_base::{Result, bail};
use rom_sys::bindings::kFlashSizeBytes;

use super::chunks::{Chunk, append};
use crate::ERASED;

const WORD_BYTES: usize = 4;
const WORDS_PER_LINE: usize = 8;

/// Each address or word, with its line. An unclosed comment is kept, and so is an error later.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        loop {
            let (length, is_token) = match rest.chars().next()? {
                space if space.is_whitespace() => (space.len_utf8(), false),
                _ if rest.starts_with("//") => {
                    (rest.find(['\r', '\n']).unwrap_or(rest.len()), false)
                }
                _ if rest.starts_with("/*") => {
                    rest[2..].find("*/").map_or((2, true), |end| (end + 4, false))
                }
                '/' => (1, true),
                _ => {
                    (rest.find(|c: char| c.is_whitespace() || c == '/').unwrap_or(rest.len()), true)
                }
            };
            let piece;
            (piece, rest) = rest.split_at(length);
            if is_token {
                return Some((line, piece));
            }
            line += piece.matches('\n').count();
        }
    })
}

fn number(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// One address is enough: a damaged file must get an error, not be taken for raw bytes.
pub(super) fn has_address(text: &str) -> bool {
    !text.contains(char::REPLACEMENT_CHARACTER)
        && text.split_whitespace().any(|token| token.strip_prefix('@').and_then(number).is_some())
}

pub(super) fn read(text: &str) -> Result<Vec<Chunk>> {
    let (mut chunks, mut address, mut words) = (Vec::new(), 0, 0);
    for (line, token) in tokens(text) {
        if let Some(index) = token.strip_prefix('@').and_then(number) {
            address = u64::from(index) * WORD_BYTES as u64;
            continue;
        }
        let Some(word) = number(token).filter(|_| token.len() == 2 * WORD_BYTES) else {
            bail!(
                Format,
                "VMEM line {line}: expected an address or a word of 8 hex digits, and found {:?}\nCairn reads words of 32 bits, with no ECC bits or scrambling.",
                token.chars().take(24).collect::<String>()
            );
        };
        words += 1;
        if words * WORD_BYTES > kFlashSizeBytes as usize {
            bail!(
                Format,
                "VMEM line {line}: the data does not fit a flash of {kFlashSizeBytes} bytes"
            );
        }
        append(&mut chunks, address, &word.to_le_bytes());
        address += WORD_BYTES as u64;
    }
    Ok(chunks)
}

/// `offset` counts bytes from the start of the memory.
pub(super) fn write(offset: u32, bytes: &[u8]) -> String {
    let word = |bytes: &[u8]| {
        let mut word = [ERASED; WORD_BYTES];
        word[..bytes.len()].copy_from_slice(bytes);
        format!(" {:08x}", u32::from_le_bytes(word))
    };
    let indices = (offset as usize / WORD_BYTES..).step_by(WORDS_PER_LINE);
    let lines = bytes.chunks(WORDS_PER_LINE * WORD_BYTES).zip(indices).map(|(line, index)| {
        format!("@{index:08x}{}\n", line.chunks(WORD_BYTES).map(word).collect::<String>())
    });
    lines.collect()
}
