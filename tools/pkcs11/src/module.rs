//! Loading a token's library. It is started once for all of a process's keys.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cairn_base::{Error, Result, bail, holds_pin};
use cairn_formats::uri::Uri;
use cryptoki::context::{CInitializeArgs, CInitializeFlags, Pkcs11};
use cryptoki::error::{Error::Pkcs11 as Returned, RvError};

use crate::Login;

const MODULE_VARIABLE: &str = "CAIRN_PKCS11_MODULE";

/// C_Finalize ends every session of a library, so none is called while any key is still open.
struct Started {
    users: usize,
    libraries: Vec<Pkcs11>,
}
static STARTED: Mutex<Started> = Mutex::new(Started { users: 0, libraries: Vec::new() });

pub(crate) struct Module {
    pub library: Pkcs11,
    pub path: PathBuf,
}

impl Module {
    pub fn load(uri: &Uri, login: Login) -> Result<Self> {
        let path = locate(uri, login)?;
        let library = Pkcs11::new(&path).map_err(|error| {
            Error::from(error).within(format_args!("cannot load the module {}", path.display()))
        })?;
        let mut started = STARTED.lock().unwrap_or_else(PoisonError::into_inner);
        match library.initialize(CInitializeArgs::new(CInitializeFlags::OS_LOCKING_OK)) {
            Ok(()) => started.libraries.push(library.clone()),
            Err(Returned(RvError::CryptokiAlreadyInitialized, _)) => {}
            Err(error) => bail!(
                Token,
                "the module {} does not start: {}\nCheck its own configuration.",
                path.display(),
                Error::from(error)
            ),
        }
        started.users += 1;
        Ok(Self { library, path })
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        let mut started = STARTED.lock().unwrap_or_else(PoisonError::into_inner);
        started.users -= 1;
        if started.users == 0 {
            // The work is done, and a failure here changes none of it.
            started.libraries.drain(..).for_each(|library| drop(library.finalize()));
        }
    }
}

fn locate(uri: &Uri, login: Login) -> Result<PathBuf> {
    let variable = || std::env::var_os(MODULE_VARIABLE).filter(|path| !path.is_empty());
    let path = (uri.path("module-path"))
        .or_else(|| uri.path("module-name").map(|name| by_name(&name)))
        .or_else(|| login.module.map(PathBuf::from))
        .or_else(|| variable().map(PathBuf::from));
    let Some(path) = path else {
        bail!(
            Token,
            "no PKCS #11 module is named\nGive --pkcs11-module or the URI's module-path, or set {MODULE_VARIABLE}."
        );
    };
    // The dynamic loader would quote it.
    if holds_pin(path.as_os_str().as_encoded_bytes()) {
        bail!(Usage, "the module's path has a URI's PIN in it, and a file is needed here");
    }
    Ok(path)
}

/// Looks where distributions put modules, and else leaves the search to the dynamic loader.
fn by_name(name: &Path) -> PathBuf {
    let multiarch = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let files = ["", "lib"].map(|prefix| format!("{prefix}{}.so", name.display()));
    let folders = [&multiarch, "/usr/lib64", "/usr/lib", "/usr/local/lib"]
        .map(|root| ["pkcs11", "softhsm", ""].map(|folder| Path::new(root).join(folder)));
    let mut paths =
        folders.iter().flatten().flat_map(|folder| files.iter().map(|file| folder.join(file)));
    paths.find(|path| path.is_file()).unwrap_or_else(|| files[1].clone().into())
}
