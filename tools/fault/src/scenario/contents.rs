//! What is in flash and OTP at reset, and which images may rightly boot.

use std::path::Path;

use cairn_base::{Error, Result};
use cairn_formats::{Device, ERASED, Flash, hjson, user_files};
use cairn_iss::Program;
use cairn_model::second_stage_settings;
use rom_sys::Otp;
use rom_sys::bindings::kSlotSizeBytes;
use serde::{Deserialize, Serialize};

const MAX_FILE_BYTES: u64 = 64 << 10;
const MAX_ACCEPTABLE_IMAGES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bytes(#[serde(with = "hex")] pub Vec<u8>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub(super) name: String,
    pub(super) otp: Bytes,
    pub(super) slots: [Bytes; 2],
    pub(super) acceptable: Vec<Bytes>,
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
    flash: String,
    #[serde(default)]
    acceptable: Vec<String>,
}

/// Of a whole flash, without the erased bytes at their ends.
pub(super) fn slots_of(flash: &[u8]) -> [Bytes; 2] {
    let (a, b) = flash.split_at(kSlotSizeBytes as usize);
    [a, b].map(|slot| {
        let used = slot.iter().rposition(|&byte| byte != ERASED).map_or(0, |last| last + 1);
        Bytes(slot[..used].into())
    })
}

impl Scenario {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = user_files::read(path, MAX_FILE_BYTES, "a scenario")?;
        let scenario = hjson::parse(&bytes).and_then(|file| Self::from_file(file, path));
        scenario.map_err(|error| error.in_file(path))
    }

    fn from_file(file: ScenarioFile, path: &Path) -> Result<Self> {
        if (file.slot_a.is_empty() && file.slot_b.is_empty()) == file.flash.is_empty() {
            return Err(Error::new(
                "a scenario needs either a whole `flash`, or an image in `slot_a`, `slot_b` or both",
            ));
        }
        if file.acceptable.len() > MAX_ACCEPTABLE_IMAGES {
            return Err(Error::new(format!(
                "`acceptable` may list at most {MAX_ACCEPTABLE_IMAGES} images"
            )));
        }
        let folder = user_files::folder_of(path);
        let image = |name: String| {
            user_files::read(&folder.join(name), kSlotSizeBytes.into(), "an image").map(Bytes)
        };
        let slot = |name: String| if name.is_empty() { Ok(Bytes::default()) } else { image(name) };
        let slots = if file.flash.is_empty() {
            [slot(file.slot_a)?, slot(file.slot_b)?]
        } else {
            slots_of(Flash::load(&folder.join(file.flash), None)?.bytes())
        };
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self {
            name: if file.name.is_empty() { stem() } else { file.name },
            otp: Bytes(Device::load(&folder.join(file.device))?.otp().into()),
            slots,
            acceptable: file.acceptable.into_iter().map(image).collect::<Result<_>>()?,
        })
    }

    /// A target's one scenario. Its board holds all else.
    pub(crate) fn named(name: &str) -> Self {
        let (otp, slots) = Default::default();
        Self { name: name.into(), otp, slots, acceptable: Vec::new() }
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

    /// What each is, and its bytes.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let [a, b] = &self.slots;
        let own =
            [("OTP", &self.otp), ("slot A", a), ("slot B", b)].map(|(role, it)| (role, &it.0[..]));
        let acceptable = self.acceptable_images().map(|image| ("acceptable", image));
        own.into_iter().filter(|(_, bytes)| !bytes.is_empty()).chain(acceptable)
    }

    pub(crate) fn acceptable_images(&self) -> impl Iterator<Item = &[u8]> {
        self.acceptable.iter().map(|image| image.0.as_slice())
    }

    fn second_stages(&self) -> impl Iterator<Item = &[u8]> {
        self.acceptable_images().filter(|image| second_stage_settings(image).is_some())
    }

    /// Whether one is among its acceptable images.
    pub(crate) fn has_second_stage(&self) -> bool {
        self.second_stages().next().is_some()
    }

    /// Otherwise a run would end where that stage starts, and seem to have tried it.
    pub(crate) fn check_second_stage(&self, program: &Program) -> Result<()> {
        match program.second_stage() {
            None if self.has_second_stage() => {
                Err(Error::new("it has a second stage, which needs a ROM with layer 2"))
            }
            Some(stage) if !self.second_stages().all(|image| stage.is_in(image)) => {
                Err(Error::new(
                    "its second stage has other code than the campaign's\nGive its ELF file with --second-stage.",
                ))
            }
            _ => Ok(()),
        }
    }
}
