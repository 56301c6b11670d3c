//! `cairn otp`.

use std::path::{Path, PathBuf};

use cairn::cli::{self, Report, Status};
use cairn::{Device, Encoding, FusePlan, Result};
use serde_json::json;

use crate::memory_output::{self, Written};

#[derive(clap::Args)]
pub struct Otp {
    /// A device file
    device: PathBuf,
    /// What the chip holds now. Lists the fuses to burn, and exits 1 if one would have to be cleared
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
    /// The same device with its keys inside, or its OTP alone if this is named .hex or .vmem
    #[arg(short, long, value_name = "FILE", required_unless_present = "from")]
    output: Option<PathBuf>,
}

impl Otp {
    pub fn run(self) -> Result<Report> {
        let (device, mut inputs) = Device::load_with_files(&self.device)?;
        let mut plan = None;
        if let Some(from) = &self.from {
            let (old, files) = Device::load_with_files(from)?;
            inputs.extend(files);
            match device.fuses_from(&old) {
                refused if !refused.burnable => return Ok(self.refusal(from, &refused)),
                burnable => plan = Some(burnable),
            }
        }

        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        let Written { mut text, mut json, mut warnings } = match &self.output {
            Some(path) => {
                let is_bare = Encoding::of(path) != Encoding::Binary;
                let size = if is_bare { device.otp().len() } else { device.to_bytes().len() };
                memory_output::write(path, size, &inputs, |encoding| device.encode(encoding))?
            }
            None => {
                Written { text: "It can be burnt".into(), json: json!({}), warnings: Vec::new() }
            }
        };
        if let Some(plan) = plan {
            let fuses: u32 = plan.changes.iter().map(|change| change.sets.count_ones()).sum();
            text += &format!("\n  fuses to burn: {fuses}");
            text.extend(plan.changes.iter().map(|change| format!("\n  {change}")));
            json["burnable"] = json!(true);
            json["changes"] = json!(plan.changes);
            warnings.extend(plan.warnings);
        }
        warnings.iter().for_each(|warning| cli::warn(warning));
        json["warnings"] = json!(warnings);
        Ok(Report::new(Status::Done, json, text))
    }

    fn refusal(&self, from: &Path, plan: &FusePlan) -> Report {
        let (new, old) = (self.device.display(), from.display());
        let mut text = format!("{new} cannot be burnt over {old}, for no fuse can be cleared");
        let clearing = plan.changes.iter().filter(|change| change.clears != 0);
        text.extend(
            clearing
                .map(ToString::to_string)
                .chain(plan.advice.clone())
                .map(|line| format!("\n{line}")),
        );
        Report::new(Status::Rejected, plan, text)
    }
}
