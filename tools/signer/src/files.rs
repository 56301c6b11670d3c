//! Reading within a limit, and writing all or nothing.

use std::borrow::Cow;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::error::bail;
use crate::{Error, PublicKey, Result, keys, pkcs11};

/// The limit on a key, a spec or a device file.
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 10;

/// How much of a file that is about to be replaced is searched for a key.
const MAX_SEARCHED_BYTES: u64 = 1 << 20;

/// Reads a file or a pipe of at most `limit` bytes. `what` is, for instance, "a message".
pub fn read(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path, limit, what).and_then(|file| read_rest(file, limit, what, &mut bytes));
    read.map(|()| bytes).map_err(|error| error.in_file(path))
}

/// The same for a key or a PIN. The buffer never grows, which would leave a copy behind.
pub(crate) fn read_secret(path: &Path, what: &str) -> Result<Zeroizing<Vec<u8>>> {
    let limit = MAX_TEXT_BYTES;
    let mut bytes = Zeroizing::new(Vec::with_capacity(limit as usize + 1));
    let read = open(path, limit, what).and_then(|file| read_rest(file, limit, what, &mut bytes));
    read.map(|()| bytes).map_err(|error| error.in_file(path))
}

/// Refuses a file that is too large without reading any of it. A pipe's size shows only later.
pub(crate) fn open(path: &Path, limit: u64, what: &str) -> Result<File> {
    refuse_uri(path)?;
    let file = File::open(path).map_err(|error| cannot_read(what, &error))?;
    check_size(file.metadata().map_err(|error| cannot_read(what, &error))?.len(), limit, what)?;
    Ok(file)
}

/// Appends what is left of `file`, unless that brings `bytes` past `limit`.
pub(crate) fn read_rest(file: File, limit: u64, what: &str, bytes: &mut Vec<u8>) -> Result<()> {
    let size = file.metadata().map_err(|error| cannot_read(what, &error))?.len();
    check_size(size, limit, what)?;
    bytes.try_reserve_exact(size as usize).map_err(Error::new)?;
    let mut rest = file.take(limit.saturating_add(1));
    rest.read_to_end(bytes).map_err(|error| cannot_read(what, &error))?;
    check_size(bytes.len() as u64, limit, what)
}

fn check_size(size: u64, limit: u64, what: &str) -> Result<()> {
    if size > limit {
        bail!("too large for {what}: the limit is {limit} bytes");
    }
    Ok(())
}

pub(crate) fn cannot_read(what: &str, error: &io::Error) -> Error {
    Error::new(format_args!("cannot read it as {what}: {error}"))
}

/// Else a PIN could end up in a file's name.
fn refuse_uri(path: &Path) -> Result<()> {
    if pkcs11::is_uri(path) {
        bail!("this is a PKCS #11 URI, and a file is needed here");
    }
    Ok(())
}

/// UTF-8, or what a byte-order mark says. `None` for binary data.
pub(crate) fn text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(encoding_rs::UTF_8.decode(bytes).0).filter(|text| !text.contains('\0'))
}

/// The same in a buffer that is wiped. NULs may follow the text, as Mbed TLS writes its keys.
pub(crate) fn secret_text(bytes: &[u8]) -> Option<Zeroizing<String>> {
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

/// A file that belongs with a key. It is named after the key itself, so that a renamed key file,
/// or a copy in the same folder, still finds it.
pub(crate) fn beside_key(
    file: &Path,
    key: &slh_dsa::VerifyingKey,
    extension: &str,
) -> Result<PathBuf> {
    let Some(real) = fs::canonicalize(file).ok().filter(|real| real.is_file()) else {
        bail!("a key with a cap must be a file in a folder, where its signatures can be counted");
    };
    Ok(real.with_file_name(format!("{}.{extension}", hex::encode(&key.as_bytes()[..8]))))
}

/// Writes a whole file or leaves `path` as it was. Never replaces a key, or one of `inputs`.
pub fn write(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Result<()> {
    Output::holding(path, bytes, inputs)?.keep()
}

/// Writes files into `folder`, which is made if need be. None appears until all are on the disk.
pub fn write_folder(
    folder: &Path,
    files: &[(impl AsRef<Path>, Vec<u8>)],
    inputs: &[&Path],
) -> Result<()> {
    refuse_uri(folder).map_err(|error| error.in_file(folder))?;
    let is_new = !folder.is_dir();
    if is_new && folder.exists() {
        bail!("{}: the output must be a folder", folder.display());
    }
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    let staged =
        files.iter().map(|(name, bytes)| Output::holding(&folder.join(name), bytes, inputs));
    let staged = staged.collect::<Result<Vec<_>>>().inspect_err(|_| {
        // The error to report is the first one.
        let _ = is_new.then(|| fs::remove_dir(folder));
    })?;
    staged.into_iter().try_for_each(Output::keep)
}

/// The same for a file that is written bit by bit. It appears only when it is kept.
pub struct Output {
    path: PathBuf,
    target: PathBuf,
    staged: NamedTempFile,
}

impl Output {
    /// Fails at once if `path` may not be replaced, or its folder cannot be written.
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let target = replaceable(path, inputs).map_err(|error| error.in_file(path))?;
        let staged = stage(&target, 0o666).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.into(), target, staged })
    }

    fn holding(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Result<Self> {
        let mut output = Self::new(path, inputs)?;
        let written =
            output.staged.write_all(bytes).and_then(|()| output.staged.as_file().sync_all());
        written.map(|()| output).map_err(|error| cannot_write(path, &error))
    }

    /// The file that it will become, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// For a writer that opens the file by itself.
    pub fn staging_path(&self) -> &Path {
        self.staged.path()
    }

    /// Puts the file on the disk, and then in its place.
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
    refuse_uri(path)?;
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
    let mut content = Zeroizing::new(vec![0; existing.len().min(MAX_SEARCHED_BYTES) as usize]);
    File::open(path).and_then(|mut file| file.read_exact(&mut content)).map_err(Error::new)?;
    if keys::is_key_file(&content) {
        bail!("the output would replace a key\nChoose another name for it.");
    }
    if content.starts_with(crate::counter::START.as_bytes()) {
        bail!("the output would replace a key's counter\nChoose another name for it.");
    }
    fs::canonicalize(path).map_err(Error::new)
}

/// Writes both halves of a key or neither, and replaces nothing. Only its owner can read `private`.
pub fn write_key_pair(key: &crate::PrivateKey, private: &Path, public: &Path) -> Result<()> {
    write_encoded_pair(&key.to_pem()?, &key.public_key(), private, public)
}

/// The same, for a private key that is in PEM already.
pub(crate) fn write_encoded_pair(
    pem: &str,
    key: &PublicKey,
    private: &Path,
    public: &Path,
) -> Result<()> {
    let public_text = key.to_pem()?;
    create(private, pem, 0o600)?;
    create(public, &public_text, 0o666).inspect_err(|_| {
        // The error to report is the first one.
        let _ = fs::remove_file(private);
    })
}

pub(crate) fn create(path: &Path, text: &str, mode: u32) -> Result<()> {
    let created = stage(path, mode).and_then(|mut staged| {
        staged.write_all(text.as_bytes())?;
        staged.as_file().sync_all()?;
        Ok(staged.persist_noclobber(path)?)
    });
    created.map(drop).map_err(|error| cannot_write(path, &error))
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
