//! A file that has no name until it is whole, so that however a program ends, it leaves nothing.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags};
use rustix::io::Errno;
use tempfile::NamedTempFile;

use crate::interrupt;

pub struct Staged {
    file: File,
    path: PathBuf,
    mode: u32,
    /// False on a file system with no `O_TMPFILE`, such as NFS or FAT, where it is copied instead.
    can_be_linked: bool,
}

impl Staged {
    /// An empty file, on the disk that `target` will be on.
    pub fn beside(target: &Path, mode: u32) -> io::Result<Self> {
        let (folder, flags) =
            (folder_for(target), OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC);
        let (file, can_be_linked) = match rustix::fs::open(folder, flags, Mode::from(mode)) {
            Ok(file) => (file.into(), true),
            Err(Errno::OPNOTSUPP | Errno::ISDIR) => {
                // This one has a name for a moment, while it is empty.
                let _deferral = interrupt::defer();
                (tempfile::tempfile_in(folder)?, false)
            }
            Err(error) => return Err(error.into()),
        };
        let process = fs::canonicalize("/proc/self").unwrap_or_else(|_| "/proc/self".into());
        let path = process.join(format!("fd/{}", file.as_raw_fd()));
        Ok(Self { file, path, mode, can_be_linked })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Opens the same file for as long as this lives, in a child process too.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives it a name that is not taken. A file for its owner alone never has any other.
    pub fn create(&self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let _deferral = interrupt::defer();
        self.link(target).or_else(|_| match self.mode & 0o077 {
            0 => self.copy(target),
            _ => Ok(self.under_hidden_name(target)?.persist_noclobber(target)?),
        })
    }

    /// Puts it in the place of any file of that name. This is not for a secret: only `rename`
    /// replaces a file in one step, and a SIGKILL just before it leaves the hidden name.
    pub fn replace(&self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let _deferral = interrupt::defer();
        self.link(target).or_else(|_| Ok(self.under_hidden_name(target)?.persist(target)?))
    }

    fn under_hidden_name(&self, target: &Path) -> io::Result<NamedTempFile<()>> {
        let make = |name: &Path| self.link(name).or_else(|_| self.copy(name));
        tempfile::Builder::new().make_in(folder_for(target), make)
    }

    fn link(&self, name: &Path) -> io::Result<()> {
        if !self.can_be_linked {
            return Err(io::ErrorKind::Unsupported.into());
        }
        Ok(rustix::fs::linkat(CWD, &self.path, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn copy(&self, name: &Path) -> io::Result<()> {
        io::Seek::rewind(&mut &self.file)?;
        let mut copy = File::options().write(true).create_new(true).mode(self.mode).open(name)?;
        io::copy(&mut &self.file, &mut copy).and_then(|_| copy.sync_all()).inspect_err(|_| {
            // The error to report is the first one.
            let _ = fs::remove_file(name);
        })
    }
}

fn folder_for(target: &Path) -> &Path {
    target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}
