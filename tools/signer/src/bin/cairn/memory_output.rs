//! The output of a command that makes an image, a flash or OTP. Its name chooses its encoding.

use std::path::{Path, PathBuf};

use cairn::{Encoding, Error, ErrorKind, Image, Result, Slot, files};
use rom_sys::bindings::{kFlashBase, kHardenedTrue};
use serde_json::{Value, json};

/// Formats that a programmer's tool would expect of these names, and Cairn does not write.
const OTHER_FORMATS: [&str; 8] = ["elf", "axf", "srec", "s19", "s37", "mot", "uf2", "mem"];

pub struct Written {
    /// Such as "Wrote a.hex: 1032 bytes, as Intel HEX".
    pub text: String,
    pub json: Value,
    pub warnings: Vec<String>,
}

/// `size` is that of what is encoded.
pub fn write(
    path: &Path,
    size: usize,
    inputs: &[&Path],
    encode: impl FnOnce(Encoding) -> Result<Vec<u8>>,
) -> Result<Written> {
    let (encoding, name) = (Encoding::of(path), path.to_string_lossy());
    files::write(path, &encode(encoding)?, inputs)?;
    let mut text = format!("Wrote {name}: {size} bytes");
    if encoding != Encoding::Binary {
        text += &format!(", as {encoding}");
    }
    let extension = path.extension().unwrap_or_default();
    let warning = OTHER_FORMATS.iter().any(|other| extension.eq_ignore_ascii_case(other)).then(|| {
        format!("{name} holds raw bytes, whatever its name says\nEnd the name with .hex for Intel HEX, or .vmem for VMEM.")
    });
    let json = json!({ "output": name, "size": size, "encoding": encoding });
    Ok(Written { text, json, warnings: warning.into_iter().collect() })
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ImageOutput {
    /// The signed image: Intel HEX if it is named .hex, VMEM if .vmem, and else raw bytes
    #[arg(short, long, value_name = "IMAGE")]
    pub output: PathBuf,
    /// The slot at which Intel HEX or VMEM puts an image that runs from either [default: a]
    #[arg(long, ignore_case = true)]
    slot: Option<Slot>,
}

impl ImageOutput {
    /// `linked` is the one slot that the firmware is linked for, if that is known.
    pub fn slot(&self, linked: Option<Slot>) -> Result<Slot> {
        match (self.slot, linked) {
            (Some(given), Some(linked)) if given != linked => {
                let message =
                    format!("--slot is {given}, and the image runs only from slot {linked}");
                Err(Error::of(ErrorKind::Usage, message))
            }
            (given, linked) => Ok(given.or(linked).unwrap_or(Slot::A)),
        }
    }

    pub fn write(&self, image: &Image, linked: Option<Slot>, inputs: &[&Path]) -> Result<Written> {
        let linked = linked.or(image.own_slot());
        let slot = self.slot(linked)?;
        let encode = |encoding| image.encode(encoding, slot);
        let mut written = write(&self.output, image.bytes().len(), inputs, encode)?;
        if Encoding::of(&self.output) == Encoding::Binary {
            return Ok(written);
        }
        let address = format!("{:#x}", kFlashBase + image.flash_offset(slot));
        written.text += &format!(" for {address}");
        written.json["address"] = address.into();
        if self.slot.or(linked).is_none() && image.manifest().address_translation != kHardenedTrue {
            written.warnings.push("the image does not say which slot it is linked for, and was put in slot A\nName its slot with --slot.".into());
        }
        Ok(written)
    }
}
