//! A file too long to hold in memory, which appears whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use cairn::{Error, PrivateKey, PublicKey, Result};
use tempfile::NamedTempFile;

pub struct Output {
    staged: NamedTempFile,
    target: PathBuf,
}

impl Output {
    /// Refuses to replace one of `inputs`, a key, or anything but a regular file.
    pub fn new(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let refuse = |why: &str| Err(Error::new(why).in_file(path));
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let target = target.map_err(|error| cannot_write(path, &error))?;
        if target.exists() && !target.is_file() {
            return refuse("the output must be a regular file");
        }
        if inputs.iter().flat_map(fs::canonicalize).any(|input| input == target) {
            return refuse("the output would replace one of the inputs");
        }
        if PrivateKey::load(&target).is_ok() || PublicKey::load(&target).is_ok() {
            return refuse("the output would replace a key");
        }
        let staged = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(target.with_file_name(""))
            .map_err(|error| cannot_write(path, &error))?;
        Ok(Self { staged, target })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn staging_path(&self) -> &Path {
        self.staged.path()
    }

    pub fn keep(self) -> Result<()> {
        let kept = self.staged.persist(&self.target);
        kept.map(drop).map_err(|error| cannot_write(&self.target, &error.error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.staged.write(bytes);
        written.map_err(|error| {
            io::Error::other(format!("{}: {}", self.target.display(), error.kind()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.flush()
    }
}

// Only the kind is shown, for the error's own text names the temporary file.
fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write it: {}", error.kind())).in_file(path)
}
