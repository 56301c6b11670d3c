//! Files that a user names. A slip must not lose a key or a count, or put a PIN in a file's name.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cairn_base::files::{self, cannot_write};
pub use cairn_base::files::{MAX_TEXT_BYTES, folder_of};
use cairn_base::{ErrorKind, ExposeSecret, OfKind, Result, Secret, Staged, bail, interrupt};
use zeroize::Zeroizing;

use crate::key_file::{self, KeyFile};
use crate::{counter, uri};

/// How much of a file that is about to be replaced is searched for a key.
const MAX_SEARCHED_BYTES: u64 = 1 << 20;
/// A rival holds a folder only while it names its files. A caller under `flock` holds it for good.
const MAX_WAIT_FOR_FOLDER: Duration = Duration::from_secs(30);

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
    update_folder(folder, files, &[], inputs)
}

/// The same, but the files named in `outdated` go just before the new ones come, in their order.
/// Of two programs that do this at once, one waits for the other.
pub fn update_folder(
    folder: &Path,
    files: &[(impl AsRef<Path>, Vec<u8>)],
    outdated: &[&str],
    inputs: &[&Path],
) -> Result<()> {
    let is_new = !folder.is_dir();
    make_folder(folder)?;
    let _lock = lock_folder(folder).map_err(|error| error.in_file(folder))?;
    let _deferral = interrupt::defer();
    let staged =
        files.iter().map(|(name, bytes)| Output::holding(&folder.join(name), bytes, inputs));
    let staged = staged.collect::<Result<Vec<_>>>().inspect_err(|_| {
        // The error to report is the first one.
        let _ = is_new.then(|| fs::remove_dir(folder));
    })?;
    let outdated = outdated.iter().map(|name| folder.join(name)).filter(|path| path.exists());
    let outdated = outdated.map(|path| replaceable(&path, inputs).map_err(|it| it.in_file(&path)));
    for path in outdated.collect::<Result<Vec<_>>>()? {
        fs::remove_file(&path).map_err(|error| cannot_write(&path, error))?;
    }
    staged.into_iter().try_for_each(Output::keep)
}

/// Makes a folder for outputs, unless it is there.
pub fn make_folder(folder: &Path) -> Result<()> {
    check_output_name(folder).map_err(|error| error.in_file(folder))?;
    if folder.exists() && !folder.is_dir() {
        bail!(Usage, "{}: the output must be a folder", folder.display());
    }
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))
}

/// A folder that cannot be read, or whose file system has no locks, is written without one.
fn lock_folder(folder: &Path) -> Result<Option<File>> {
    let Ok(handle) = File::open(folder) else { return Ok(None) };
    let start = Instant::now();
    while let Err(TryLockError::WouldBlock) = handle.try_lock() {
        if start.elapsed() > MAX_WAIT_FOR_FOLDER {
            bail!(Io, "another program keeps this folder locked");
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(Some(handle))
}

/// The same for a file that is written bit by bit. It appears only when it is kept.
pub struct Output {
    path: PathBuf,
    target: PathBuf,
    staged: Staged,
}

impl Output {
    /// Fails at once if `path` may not be replaced, or its folder cannot be written.
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let target = replaceable(path, inputs).map_err(|error| error.in_file(path))?;
        let staged = Staged::beside(&target, 0o666).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.into(), target, staged })
    }

    fn holding(path: &Path, bytes: &[u8], inputs: &[&Path]) -> Result<Self> {
        let output = Self::new(path, inputs)?;
        let mut file = output.staged.file();
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        written.map(|()| output).map_err(|error| cannot_write(path, error))
    }

    /// The file that it will become, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// For a writer that opens the file by itself. No folder lists it.
    pub fn staging_path(&self) -> &Path {
        self.staged.path()
    }

    /// Puts the file on the disk, and then in its place.
    pub fn keep(self) -> Result<()> {
        self.staged.replace(&self.target).map_err(|error| cannot_write(&self.path, error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.staged.file().write(bytes);
        written.map_err(|error| io::Error::other(cannot_write(&self.path, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.file().flush()
    }
}

fn check_output_name(path: &Path) -> Result<()> {
    if path.as_os_str() == "-" {
        bail!(
            Usage,
            "an output cannot go to standard output\nGive it a name, or write ./- for `-`."
        );
    }
    refuse_uri(path)
}

/// Where `path` really leads, if what is there may be replaced.
fn replaceable(path: &Path, inputs: &[&Path]) -> Result<PathBuf> {
    check_output_name(path)?;
    let last_part = path.as_os_str().as_encoded_bytes().rsplit(|&byte| byte == b'/').next();
    if matches!(last_part, Some(b"" | b"." | b"..")) {
        bail!(Usage, "the output must be a regular file, and this names a folder");
    }
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return std::path::absolute(path).of_kind(ErrorKind::Io);
        }
        existing => existing.of_kind(ErrorKind::Io)?,
    };
    if !existing.is_file() {
        bail!(Usage, "the output must be a regular file, not a folder, a pipe or a device");
    }
    let identity = |file: &fs::Metadata| (file.dev(), file.ino());
    if inputs.iter().flat_map(fs::metadata).any(|input| identity(&input) == identity(&existing)) {
        bail!(Protected, "the output would replace one of the inputs\nChoose another name for it.");
    }
    let streams =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let mut streams = streams.into_iter().flatten().flat_map(|it| File::from(it).metadata());
    if existing.len() != 0 && streams.any(|stream| identity(&stream) == identity(&existing)) {
        bail!(
            Protected,
            "the output would replace this command's log\nChoose another name for it."
        );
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
