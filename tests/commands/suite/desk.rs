//! A folder in which to run the three programs.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// A campaign of a second or less.
pub const CAMPAIGN: &str = "cairn-fault run --scenario rolled-back --model skip --sample 4";
pub const BOOT: &str = "cairn-sim boot fw.img --device dev.hjson --no-lockstep";

/// It holds fw.bin, which loops for ever; ec.pem; fw.img; and dev.hjson, which boots that.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("fw.bin", [0x13, 0, 0, 0, 0x6f, 0xf0, 0xdf, 0xff]);
        desk.write("dev.hjson", r#"{ spx: false, keys: [{ file: "ec.pub.pem" }] }"#);
        desk.run("cairn keygen ecdsa-p256 -o ec.pem");
        desk.run("cairn sign fw.bin -k ec.pem -o fw.img");
        desk
    }

    /// Also has slh.pem, and the campaign `campaign`.
    pub fn full() -> Self {
        let desk = Self::new();
        desk.run("cairn keygen slh-dsa-sha2-128s -o slh.pem");
        desk.run(&format!("{CAMPAIGN} -o campaign"));
        desk
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Of every file and folder, at any depth.
    pub fn names(&self) -> Vec<String> {
        let (mut names, mut folders) = (Vec::new(), vec![self.0.path().to_owned()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                names.push(path.strip_prefix(&self.0).unwrap().to_string_lossy().into_owned());
                folders.extend(path.is_dir().then_some(path));
            }
        }
        names.sort();
        names
    }

    /// One of our programs may be named anywhere in it, as after `strace`.
    pub fn command_of(&self, words: &[impl AsRef<str>]) -> Command {
        let mut words = words.iter().map(|word| match word.as_ref() {
            name @ ("cairn" | "cairn-sim" | "cairn-fault") => {
                std::env::var_os(name.to_uppercase().replace('-', "_")).unwrap()
            }
            other => OsStr::new(other).into(),
        });
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.command_of(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// It must succeed. Returns what it printed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", printed(&output));
        printed(&output)
    }

    /// It must exit 2, say `cause`, and leave no new file.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let before = self.names();
        let output = self.command(line).output().unwrap();
        let message = printed(&output);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{line}: {message}");
        assert_eq!(self.names(), before, "{line}");
    }
}

/// On either stream.
pub fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}
