//! What is in flash and OTP at reset, and which images may rightly boot.

mod alterations;
mod built_in;
mod forgeries;
mod ladder;
mod other_sets;

use std::path::Path;

use cairn::{Device, Error, Flash, Result, files, hjson};
use rom_sys::bindings::kSlotSizeBytes;
use rom_sys::model::Otp;
use serde::{Deserialize, Serialize};

pub use built_in::{BUILT_IN, BuiltIn};

const MAX_FILE_BYTES: u64 = 64 << 10;
const MAX_ACCEPTABLE_IMAGES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Bytes(#[serde(with = "hex")] Vec<u8>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    name: String,
    otp: Bytes,
    slots: [Bytes; 2],
    acceptable: Vec<Bytes>,
}

/// Empty means absent: the parser would read `new.img`, as an `Option`, for a misspelt `null`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    #[serde(default)]
    name: String,
    device: String,
    #[serde(default)]
    slot_a: String,
    #[serde(default)]
    slot_b: String,
    #[serde(default)]
    acceptable: Vec<String>,
}

impl Scenario {
    /// A built-in one by its name, or else a file.
    pub fn find(name_or_file: &Path) -> Result<Self> {
        let is_named =
            |built_in: &&BuiltIn| name_or_file.as_os_str().eq_ignore_ascii_case(built_in.name);
        match BUILT_IN.iter().find(is_named) {
            Some(built_in) => Ok(built_in.scenario()),
            None if name_or_file.exists() => Self::load(name_or_file),
            None => Err(Error::new(
                "there is no such file, and no built-in scenario of that name\n`cairn-fault list` shows them.",
            )
            .in_file(name_or_file)),
        }
    }

    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MAX_FILE_BYTES, "a scenario")?;
        let scenario = hjson::parse(&bytes).and_then(|file| Self::from_file(file, path));
        scenario.map_err(|error| error.in_file(path))
    }

    fn from_file(file: ScenarioFile, path: &Path) -> Result<Self> {
        if file.slot_a.is_empty() && file.slot_b.is_empty() {
            return Err(Error::new("a scenario needs an image in `slot_a`, `slot_b` or both"));
        }
        if file.acceptable.len() > MAX_ACCEPTABLE_IMAGES {
            return Err(Error::new(format!(
                "`acceptable` may list at most {MAX_ACCEPTABLE_IMAGES} images"
            )));
        }
        let folder = files::folder_of(path);
        let image = |name: String| {
            files::read(&folder.join(name), kSlotSizeBytes.into(), "an image").map(Bytes)
        };
        let slot = |name: String| if name.is_empty() { Ok(Bytes::default()) } else { image(name) };
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self {
            name: if file.name.is_empty() { stem() } else { file.name },
            otp: Bytes(Device::load(&folder.join(file.device))?.otp().into()),
            slots: [slot(file.slot_a)?, slot(file.slot_b)?],
            acceptable: file.acceptable.into_iter().map(image).collect::<Result<_>>()?,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// For a terminal.
    pub(crate) fn title(&self) -> String {
        format!("scenario {:?}", self.name)
    }

    pub(crate) fn flash(&self) -> Result<Flash> {
        Flash::new(&self.slots[0].0, &self.slots[1].0)
    }

    pub(crate) fn otp(&self) -> Result<Otp> {
        self.otp.0.as_slice().try_into().map_err(|_| Error::new("its OTP has the wrong size"))
    }

    pub(crate) fn acceptable_images(&self) -> impl Iterator<Item = &[u8]> {
        self.acceptable.iter().map(|image| image.0.as_slice())
    }
}
