//! Reading within a limit, and writing all or nothing.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use zeroize::Zeroizing;

use crate::{Error, ErrorKind, OfKind, Result, Secret, Staged, bail, secret};

/// The limit on a file that a person could have typed.
pub const MAX_TEXT_BYTES: u64 = 64 << 10;

/// Reads a file or a pipe of at most `limit` bytes. `what` is, for instance, "a message".
pub fn read(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path, limit, what).and_then(|file| read_rest(file, limit, what, &mut bytes));
    read.map(|()| bytes).map_err(|error| error.in_file(path))
}

/// The same for a secret. The buffer never grows, which would leave a copy behind.
pub fn read_secret(path: &Path, what: &str) -> Result<Secret> {
    let limit = MAX_TEXT_BYTES;
    let mut bytes = Zeroizing::new(Vec::with_capacity(limit as usize + 1));
    let read = open(path, limit, what).and_then(|file| read_rest(file, limit, what, &mut bytes));
    read.map(|()| secret(std::mem::take(&mut bytes))).map_err(|error| error.in_file(path))
}

/// Refuses a file that is too large without reading any of it. A pipe's size shows only later.
pub fn open(path: &Path, limit: u64, what: &str) -> Result<File> {
    let file = File::open(path).map_err(|error| cannot_read(what, error))?;
    check_size(file.metadata().map_err(|error| cannot_read(what, error))?.len(), limit, what)?;
    Ok(file)
}

/// Appends what is left of `file`, unless that brings `bytes` past `limit`.
pub fn read_rest(file: File, limit: u64, what: &str, bytes: &mut Vec<u8>) -> Result<()> {
    let size = file.metadata().map_err(|error| cannot_read(what, error))?.len();
    check_size(size, limit, what)?;
    bytes.try_reserve_exact(size as usize).of_kind(ErrorKind::TooLarge)?;
    let mut rest = file.take(limit.saturating_add(1));
    rest.read_to_end(bytes).map_err(|error| cannot_read(what, error))?;
    check_size(bytes.len() as u64, limit, what)
}

fn check_size(size: u64, limit: u64, what: &str) -> Result<()> {
    if size > limit {
        bail!(TooLarge, "too large for {what}: the limit is {limit} bytes");
    }
    Ok(())
}

pub fn cannot_read(what: &str, error: io::Error) -> Error {
    Error::of((&error).into(), format_args!("cannot read it as {what}: {error}")).with_source(error)
}

/// UTF-8, or what a byte-order mark says. `None` for binary data.
pub fn text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(encoding_rs::UTF_8.decode(bytes).0).filter(|text| !text.contains('\0'))
}

/// The same in a buffer that is wiped. NULs may follow the text, as Mbed TLS writes them.
pub fn secret_text(bytes: &[u8]) -> Option<Zeroizing<String>> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut text =
        Zeroizing::new(String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?));
    let _ = decoder.decode_to_string(bytes, &mut text, true);
    let length = text.trim_end_matches('\0').len();
    text.truncate(length);
    Some(text).filter(|text| !text.contains('\0'))
}

/// A path that a file gives, which is relative to that file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Writes a whole file, which must be new.
pub fn create(path: &Path, text: &str, mode: u32) -> Result<()> {
    stage(path, text.as_bytes(), mode)?.create(path).map_err(|error| cannot_write(path, error))
}

/// Puts `bytes` on the disk, in a file that can then be given the name `path`.
pub fn stage(path: &Path, bytes: &[u8], mode: u32) -> Result<Staged> {
    let staged = Staged::beside(path, mode).and_then(|staged| {
        staged.file().write_all(bytes)?;
        staged.file().sync_all().map(|()| staged)
    });
    staged.map_err(|error| cannot_write(path, error))
}

/// Only the kind of `error` is shown, for its own text names the temporary file.
pub fn cannot_write(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::of(ErrorKind::Protected, "already exists, and this command replaces nothing")
        }
        io::ErrorKind::NotFound => {
            Error::of(ErrorKind::NotFound, "cannot write it: its folder does not exist")
        }
        kind => Error::of(ErrorKind::Io, format_args!("cannot write it: {kind}")),
    }
    .with_source(error)
    .in_file(path)
}
