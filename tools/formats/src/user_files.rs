//! Files that a user names. A slip must not lose a key or a count, or put a PIN in a file's name.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use cairn_base::files::{self, cannot_write, stage};
pub use cairn_base::files::{MAX_TEXT_BYTES, folder_of};
use cairn_base::{ErrorKind, ExposeSecret, OfKind, Result, Secret, bail};
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::key_file::{self, KeyFile};
use crate::{counter, uri};

/// How much of a file that is about to be replaced is searched for a key.
const MAX_SEARCHED_BYTES: u64 = 1 << 20;

/// Reads a file or a pipe of at most `limit` bytes. `what` is, for instance, "a message".
pub fn read(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    refuse_uri(path).map_err(|error| error.in_file(path))?;
    files::read(path, limit, what)
}

/// The same for a key, a passphrase or a PIN.
pub fn read_secret(path: &Path, what: &str) -> Result<Secret> {
    refuse_uri(path).map_err(|error| error.in_file(path))?;
    files::read_secret(path, what)
}

/// Finds the key in a file, be it public or private.
pub fn read_key(path: &Path) -> Result<KeyFile> {
    KeyFile::parse(read_secret(path, "a key")?.expose_secret()).map_err(|error| error.in_file(path))
}

pub(crate) fn refuse_uri(path: &Path) -> Result<()> {
    if uri::is_uri(path) {
        bail!(Usage, "this is a PKCS #11 URI, and a file is needed here");
    }
    Ok(())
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
        bail!(Usage, "{}: the output must be a folder", folder.display());
    }
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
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
        let staged = stage(&target, 0o666).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.into(), target, staged })
    }

    fn holding(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Result<Self> {
        let mut output = Self::new(path, inputs)?;
        let written =
            output.staged.write_all(bytes).and_then(|()| output.staged.as_file().sync_all());
        written.map(|()| output).map_err(|error| cannot_write(path, error))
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
        kept.map(drop).map_err(|error| cannot_write(&path, error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.staged.write(bytes).map_err(|error| io::Error::other(cannot_write(&self.path, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.flush()
    }
}

/// Where `path` really leads, if what is there may be replaced.
fn replaceable(path: &Path, inputs: &[&Path]) -> Result<PathBuf> {
    refuse_uri(path)?;
    let Ok(existing) = fs::metadata(path) else {
        return std::path::absolute(path).of_kind(ErrorKind::Io);
    };
    if !existing.is_file() {
        bail!(Usage, "the output must be a regular file");
    }
    let identity = |file: &fs::Metadata| (file.dev(), file.ino());
    if inputs.iter().flat_map(fs::metadata).any(|input| identity(&input) == identity(&existing)) {
        bail!(Protected, "the output would replace one of the inputs\nChoose another name for it.");
    }
    let mut content = Zeroizing::new(vec![0; existing.len().min(MAX_SEARCHED_BYTES) as usize]);
    File::open(path).and_then(|mut file| file.read_exact(&mut content)).of_kind(ErrorKind::Io)?;
    if key_file::is_key_file(&content) {
        bail!(Protected, "the output would replace a key\nChoose another name for it.");
    }
    if counter::is_counter(&content) {
        bail!(Protected, "the output would replace a key's counter\nChoose another name for it.");
    }
    fs::canonicalize(path).of_kind(ErrorKind::Io)
}
