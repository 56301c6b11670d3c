//! `cairn verify`, `cairn otp` and `cairn flash`.

use std::path::{Path, PathBuf};

use cairn::cli::{self, Report, Status};
use cairn::{Device, Flash, Result, Slot, files};
use serde_json::json;

#[derive(clap::Args)]
struct Slots {
    /// What is in slot A. Given alone, an image that is bound to slot B goes there
    image_a: PathBuf,
    /// What is in slot B [default: erased]
    image_b: Option<PathBuf>,
}

impl Slots {
    fn load(&self) -> Result<Flash> {
        Flash::load(&self.image_a, self.image_b.as_deref())
    }

    fn paths(&self) -> Vec<&Path> {
        std::iter::once(&self.image_a).chain(&self.image_b).map(PathBuf::as_path).collect()
    }
}

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    slots: Slots,
    /// A device file: Hjson, OpenTitan's OTP JSON, or the output of `cairn otp`
    #[arg(long)]
    device: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<Report> {
        let verdict = cairn::verify(&self.slots.load()?, &Device::load(&self.device)?);
        let (a, b) =
            (self.slots.image_a.display(), self.slots.image_b.as_deref().map(Path::display));
        let (device, reason) = (self.device.display(), &verdict.reason);
        let fault = verdict.fault.unwrap_or_default();
        let text = match (verdict.slot, b) {
            (Some(Slot::B), Some(b)) => format!("{b} boots on {device}, from slot B"),
            (Some(slot), _) => format!("{a} boots on {device}, from slot {slot}"),
            (None, None) => format!("{a} will not boot on {device} (fault {fault:08x})\n{reason}"),
            (None, Some(b)) => format!(
                "neither {a} nor {b} will boot on {device} (fault {fault:08x}, from the slot tried last)\n{reason}"
            ),
        };
        // A release that falls back to the older slot has not gone as planned.
        if let Some((_, other_slot)) = reason.split_once('\n').filter(|_| verdict.booted) {
            cli::warn(other_slot);
        }
        let status = if verdict.booted { Status::Done } else { Status::Rejected };
        Ok(Report::new(status, verdict, text))
    }
}

#[derive(clap::Args)]
pub struct Otp {
    /// A device file
    device: PathBuf,
    /// The same device, with its keys inside
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Otp {
    pub fn run(self) -> Result<Report> {
        write(&self.output, &Device::load(&self.device)?.to_bytes(), &[&self.device])
    }
}

#[derive(clap::Args)]
pub struct WriteFlash {
    #[command(flatten)]
    slots: Slots,
    /// The 1 MiB of flash
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl WriteFlash {
    pub fn run(self) -> Result<Report> {
        let flash = self.slots.load()?;
        files::write(&self.output, flash.bytes(), &self.slots.paths())?;
        let (output, size) = (self.output.to_string_lossy(), flash.bytes().len());
        let (mut text, mut warnings) = (format!("Wrote {output}: {size} bytes"), Vec::new());
        for slot in [Slot::A, Slot::B] {
            match flash.bound_slot(slot) {
                Some(bound) if bound == slot => {
                    text += &format!("\n  slot {slot} has an image that is bound to it");
                }
                Some(bound) => warnings.push(format!(
                    "the image in slot {slot} is bound to slot {bound}, and will not boot\nGive slot A's image first, and slot B's second."
                )),
                None => {}
            }
        }
        warnings.iter().for_each(|warning| cli::warn(warning));
        let json = json!({ "output": output, "size": size, "warnings": warnings });
        Ok(Report::new(Status::Done, json, text))
    }
}

/// Writes a command's one output, and reports that.
pub fn write(output: &Path, bytes: &[u8], inputs: &[&Path]) -> Result<Report> {
    files::write(output, bytes, inputs)?;
    let (output, size) = (output.to_string_lossy(), bytes.len());
    let text = format!("Wrote {output}: {size} bytes");
    Ok(Report::new(Status::Done, json!({ "output": output, "size": size }), text))
}
