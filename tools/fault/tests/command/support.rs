use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A campaign of a second or less.
pub const SMALL: &str = "run --scenario rolled-back --scenario genuine --model bus --sample 600";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CAIRN_FAULT").unwrap());
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub fn expect(&self, status: i32, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    pub fn json(&self, status: i32, line: &str) -> Value {
        serde_json::from_slice(&self.expect(status, &format!("{line} --json")).stdout).unwrap()
    }

    pub fn refuses(&self, line: &str, cause: &str) {
        let message = String::from_utf8(self.expect(2, line).stderr).unwrap();
        assert!(message.contains(cause), "{line}: {message}");
    }

    pub fn assert_same_results(&self, one: &str, other: &str) {
        for file in ["results.json", "report.html"] {
            assert!(
                self.read(&format!("{one}/{file}")) == self.read(&format!("{other}/{file}")),
                "{file}"
            );
        }
    }

    /// Writes `device.otp` and `a.img`.
    pub fn with_files(self, device: &cairn_forge::Device, image: cairn_forge::Image) -> Self {
        self.write(
            "device.otp",
            cairn::Device::from_otp(cairn::Chip::Cairn, device.otp()).to_bytes(),
        );
        self.write("a.img", image.bytes());
        self
    }
}
