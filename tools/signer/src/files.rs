//! Reading within a limit, and writing all or nothing.

use std::borrow::Cow;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::error::bail;
use crate::{Error, Result, keys};

/// The limit on a key, a spec or a device file.
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 10;

/// Reads a file or a pipe of at most `limit` bytes. `what` is, for instance, "a message".
pub fn read(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    match read_within(path, limit) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => bail!("{}: too large for {what}: the limit is {limit} bytes", path.display()),
        Err(error) => bail!("{}: cannot read it as {what}: {error}", path.display()),
    }
}

fn read_within(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Ok(None);
    }
    // Sized in advance, so that growing leaves no copy of a private key behind.
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize + 1)?;
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// UTF-8, or what a byte-order mark says. `None` for binary data.
pub(crate) fn text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(encoding_rs::UTF_8.decode(bytes).0).filter(|text| !text.contains('\0'))
}

/// A path that a file gives, which is relative to that file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Writes a whole file or leaves `path` as it was. Never replaces a key, or one of `inputs`.
pub fn write(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Result<()> {
    let mut output = Output::new(path, inputs)?;
    output.staged.write_all(bytes).map_err(|error| cannot_write(path, &error))?;
    output.keep()
}

/// The same for a file that is written bit by bit. It appears only when it is kept.
pub struct Output {
    path: PathBuf,
    target: PathBuf,
    staged: NamedTempFile,
}

impl Output {
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let target = replaceable(path, inputs).map_err(|error| error.in_file(path))?;
        let staged = stage(&target, 0o666).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.into(), target, staged })
    }

    /// The file that it will become, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// For a writer that opens the file by itself.
    pub fn staging_path(&self) -> &Path {
        self.staged.path()
    }

    pub fn keep(self) -> Result<()> {
        let Self { path, target, staged } = self;
        let kept = staged.as_file().sync_all().and_then(|()| Ok(staged.persist(target)?));
        kept.map(drop).map_err(|error| cannot_write(&path, &error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.staged.write(bytes).map_err(|error| io::Error::other(cannot_write(&self.path, &error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.flush()
    }
}

/// Where `path` really leads, if what is there may be replaced.
fn replaceable(path: &Path, inputs: &[&Path]) -> Result<PathBuf> {
    let Ok(existing) = fs::metadata(path) else {
        return std::path::absolute(path).map_err(Error::new);
    };
    if !existing.is_file() {
        bail!("the output must be a regular file");
    }
    let identity = |file: &fs::Metadata| (file.dev(), file.ino());
    if inputs.iter().flat_map(fs::metadata).any(|input| identity(&input) == identity(&existing)) {
        bail!("the output would replace one of the inputs\nChoose another name for it.");
    }
    let content = read_within(path, MAX_TEXT_BYTES).map_err(Error::new)?.map(Zeroizing::new);
    if content.is_some_and(|bytes| keys::is_key_file(&bytes)) {
        bail!("the output would replace a key\nChoose another name for it.");
    }
    fs::canonicalize(path).map_err(Error::new)
}

/// Writes both halves of a key or neither, and replaces nothing. Only its owner can read `private`.
pub fn write_key_pair(key: &crate::PrivateKey, private: &Path, public: &Path) -> Result<()> {
    let create = |path: &Path, text: &str, mode| {
        let created = stage(path, mode).and_then(|mut staged| {
            staged.write_all(text.as_bytes())?;
            staged.as_file().sync_all()?;
            Ok(staged.persist_noclobber(path)?)
        });
        created.map_err(|error| cannot_write(path, &error))
    };
    let public_text = key.public_key().to_pem()?;
    create(private, &key.to_pem()?, 0o600)?;
    create(public, &public_text, 0o666).map(drop).inspect_err(|_| {
        // The error to report is the first one.
        let _ = fs::remove_file(private);
    })
}

/// A new file beside `path`, which vanishes unless it is renamed.
fn stage(path: &Path, mode: u32) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder_of(path))
}

// Only the kind is shown, for the error's own text names the temporary file.
fn cannot_write(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        ErrorKind::AlreadyExists => Error::new("already exists, and keygen replaces nothing"),
        ErrorKind::NotFound => Error::new("cannot write it: its folder does not exist"),
        kind => Error::new(format_args!("cannot write it: {kind}")),
    }
    .in_file(path)
}
