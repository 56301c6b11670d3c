use std::ffi::{OsStr, OsString};
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use cairn::slh_dsa::ParameterSet;
use cairn::{Algorithm, Built, Domain, Firmware, KeySet, PrivateKey, Spec};
use serde_json::Value;
use tempfile::TempDir;

/// `nop`, then a jump to itself.
pub const CODE: &[u8] = &[0x13, 0, 0, 0, 0x6f, 0, 0, 0];

pub static ECDSA: LazyLock<PrivateKey> =
    LazyLock::new(|| PrivateKey::generate(Algorithm::EcdsaP256).unwrap());
pub static SLH: LazyLock<PrivateKey> =
    LazyLock::new(|| PrivateKey::generate(Algorithm::SlhDsa(ParameterSet::SHA2_128S)).unwrap());

/// The path in an environment variable, or a line that says why the test does nothing.
pub fn path_or_skip(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).filter(|path| !path.is_empty());
    if path.is_none() {
        println!("SKIPPED: {variable} is not set");
    }
    path.map(Into::into)
}

fn cairn_program() -> PathBuf {
    std::env::var_os("CAIRN").unwrap_or(env!("CARGO_BIN_EXE_cairn").into()).into()
}

pub fn spec(text: &str) -> cairn::Result<Spec> {
    Spec::from_bytes(text.as_bytes(), Path::new(""))
}

/// Signs with ECDSA alone, which is quick and repeatable.
pub fn sign(firmware: &[u8], spec_text: &str) -> cairn::Result<Built> {
    let keys = KeySet::new([ECDSA.clone()])?;
    cairn::sign(&Firmware::from_bytes(firmware)?, &spec(spec_text)?, &keys, Domain::Pure)
}

#[track_caller]
pub fn assert_error<T: Debug>(result: cairn::Result<T>, part: &str) {
    let message = result.expect_err(part).to_string();
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}

/// A folder with fw.bin, the pairs ecdsa.pem and slh.pem, and the examples.
pub struct Folder(TempDir, Vec<(&'static str, OsString)>);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap(), Vec::new());
        folder.write("fw.bin", CODE);
        for (name, key) in [("ecdsa", &*ECDSA), ("slh", &*SLH)] {
            folder.write(&format!("{name}.pem"), key.to_pem().unwrap().as_bytes());
            folder.write(&format!("{name}.pub.pem"), key.public_key().to_pem().unwrap());
        }
        for example in std::fs::read_dir("../../manifests").unwrap().map(Result::unwrap) {
            folder.write(
                example.file_name().to_str().unwrap(),
                std::fs::read(example.path()).unwrap(),
            );
        }
        folder
    }

    /// For every later command.
    pub fn set(&mut self, variable: &'static str, value: impl Into<OsString>) {
        self.1.push((variable, value.into()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .envs(self.1.iter().cloned());
        command
    }

    pub fn cairn(&self, arguments: &str) -> Command {
        self.command(cairn_program(), arguments)
    }

    /// Runs a script in Bash, with `cairn` and the pinned `openssl` on its path.
    pub fn script(&self, text: &str) -> Output {
        let programs = [Some(cairn_program()), std::env::var_os("OPENSSL").map(Into::into)];
        let folders = programs.into_iter().flatten().map(|path: PathBuf| path.with_file_name(""));
        let path = std::env::join_paths(folders.chain(["/usr/bin".into()])).unwrap();
        self.command("bash", "-euxc").arg(text).env("PATH", path).output().unwrap()
    }

    #[track_caller]
    pub fn shell(&self, text: &str) {
        let output = self.script(text);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// On the host, and then on the RTL.
    #[track_caller]
    pub fn assert_boots(&self, image: &str, device: &str) {
        self.json(0, &format!("verify {image} --device {device}"));
        if let Some(simulator) = path_or_skip("CAIRN_SIM") {
            let options = "--stop-at-entry --no-lockstep";
            self.run(simulator, &format!("boot {image} --device {device} {options}"));
        }
    }

    /// Runs another program, which must succeed.
    #[track_caller]
    pub fn run(&self, program: impl AsRef<OsStr>, arguments: &str) -> Vec<u8> {
        let output = self.command(program, arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
        output.stdout
    }

    /// Runs `cairn --json`, which must print one object and exit with `status`.
    #[track_caller]
    pub fn json(&self, status: i32, arguments: &str) -> Value {
        let Output { status: exit, stdout, stderr } =
            self.cairn(arguments).arg("--json").output().unwrap();
        assert_eq!(exit.code(), Some(status), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        Value::Object(serde_json::from_slice(&stdout).unwrap())
    }

    /// The command must exit 2, say `part`, and leave no new file.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, part: &str) {
        self.fails(2, arguments, part);
    }

    #[track_caller]
    pub fn fails(&self, status: i32, arguments: &str, part: &str) {
        let before = self.names();
        let report = self.json(status, arguments);
        assert!(report["error"].as_str().unwrap().contains(part), "{arguments}: {report}");
        assert_eq!(self.names(), before, "{arguments}");
    }
}
