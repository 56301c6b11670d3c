use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A campaign of a second or less.
pub const SMALL: &str = "run --scenario rolled-back --scenario genuine --model bus --sample 600";

pub fn details(results: &Value) -> impl Iterator<Item = &Value> {
    results["parts"].as_array().unwrap().iter().flat_map(|part| part["details"].as_array().unwrap())
}

fn is_failure(outcome: &Value) -> bool {
    outcome["kind"] == "bypass" || outcome["kind"] == "steered"
}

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

    /// For a campaign that may have steered runs, as one of few scenarios may on any ROM.
    pub fn results(&self, line: &str) -> Value {
        let output = self.command(&format!("{line} --json")).output().unwrap();
        let results: Value = serde_json::from_slice(&output.stdout).unwrap();
        let failed = results["bypasses"] != 0
            || results["steered"] != 0
            || results["fault_free"].as_object().unwrap().values().any(is_failure);
        assert_eq!(output.status.code(), Some(failed.into()), "{line}");
        results
    }

    /// What it prints, on either stream.
    pub fn text(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{line}: {text}");
        text
    }

    pub fn assert_replays(&self, campaign: &str, detail: &Value) {
        let line = format!("replay {campaign} {}", detail["example"].as_str().unwrap());
        let outcome = &self.json(is_failure(detail).into(), &line)["outcome"];
        assert_eq!([&outcome["kind"], &outcome["detail"]], [&detail["kind"], &detail["detail"]]);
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
            cairn_formats::Device::from_otp(cairn_formats::Chip::Cairn, device.otp()).to_bytes(),
        );
        self.write("a.img", image.bytes());
        self
    }
}
