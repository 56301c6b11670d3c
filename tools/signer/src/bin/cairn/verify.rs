//! `cairn verify`.

use std::path::{Path, PathBuf};

use cairn::cli::{self, Report, Status};
use cairn::{Credentials, Device, Flash, PublicKey, Result, Slot};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("trust").required(true).args(["device", "keys"]))]
pub struct Verify {
    /// A whole flash, or what is in slot A. Given alone, an image that is bound to slot B goes there
    image_a: PathBuf,
    /// What is in slot B [default: erased]
    image_b: Option<PathBuf>,
    /// A device file: Hjson, OpenTitan's OTP JSON, or the output of `cairn otp`
    #[arg(long)]
    device: Option<PathBuf>,
    /// In place of a device, check only the signatures, of either stage, with this public key file
    /// or PKCS #11 URI
    #[arg(short, long = "key", value_name = "PUB")]
    keys: Vec<PathBuf>,
    #[command(flatten)]
    credentials: Credentials,
}

impl Verify {
    pub fn run(self) -> Result<Report> {
        let flash = Flash::load(&self.image_a, self.image_b.as_deref())?;
        match &self.device {
            Some(device) => self.on_device(&flash, device),
            None => self.with_keys(&flash),
        }
    }

    fn on_device(&self, flash: &Flash, device: &Path) -> Result<Report> {
        let examination = cairn::examine(flash, &Device::load(device)?);
        let (verdict, device) = (&examination.verdict, device.display());
        let (a, b) = (self.image_a.display(), self.image_b.as_deref().map(Path::display));
        let tried_last = if b.is_some() { ", from the slot tried last" } else { "" };
        let fault = verdict.fault.map(|fault| format!(" (fault {fault:08x}{tried_last})"));
        let (fault, reason) = (fault.unwrap_or_default(), &verdict.reason);
        let mut text = match (verdict.slot, b) {
            (Some(Slot::B), Some(b)) => format!("{b} boots on {device}, from slot B"),
            (Some(slot), _) => format!("{a} boots on {device}, from slot {slot}"),
            (None, None) => format!("{a} will not boot on {device}{fault}\n{reason}"),
            (None, Some(b)) => {
                format!("neither {a} nor {b} will boot on {device}{fault}\n{reason}")
            }
        };
        if !verdict.booted {
            return Ok(Report::new(Status::Rejected, examination, text));
        }
        if let Some(slot) = examination.owner.as_ref().and_then(|owner| owner.verdict.slot) {
            text += &format!(", and its second stage starts the owner's image in slot {slot}");
        }
        // A release that falls back to the older slot has not gone as planned.
        if let Some((_, other_slot)) = reason.split_once('\n') {
            cli::warn(other_slot);
        }
        text.extend(examination.unjudged.iter().map(|item| format!("\n  Not judged: {item}")));
        Ok(Report::new(Status::Done, examination, text))
    }

    fn with_keys(&self, flash: &Flash) -> Result<Report> {
        let keys = self.keys.iter().map(|name| PublicKey::open(name, &self.credentials));
        let names = std::iter::once(&self.image_a).chain(&self.image_b);
        let names = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(" and ");
        let signatures = cairn::verify_signatures(flash, &keys.collect::<Result<Vec<_>>>()?)
            .map_err(|error| error.within(&names))?;
        signatures.warnings.iter().for_each(|warning| cli::warn(warning));
        let reason = &signatures.reason;
        let (status, text) = match signatures.valid {
            true => (Status::Done, format!("{names}: valid\n{reason}").replace('\n', "\n  ")),
            false => (Status::Rejected, format!("{names}: not valid\n{reason}")),
        };
        Ok(Report::new(status, signatures, text))
    }
}
