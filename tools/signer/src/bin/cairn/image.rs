//! `cairn sign` and `cairn inspect`.

use std::path::{Path, PathBuf};

use cairn::cli::{self, Report, Status};
use cairn::{Built, Domain, Firmware, Image, KeySet, Result, Spec, files};
use serde_json::json;

#[derive(clap::Args)]
pub struct Sign {
    /// An ELF file, Intel HEX, a raw binary, or an image to sign again
    firmware: PathBuf,
    /// An OpenTitan manifest spec, in Hjson
    #[arg(short, long, value_name = "SPEC")]
    manifest: Option<PathBuf>,
    /// A private key: one ECDSA or RSA, and at most one SLH-DSA
    #[arg(short, long = "key", value_name = "KEY", required = true)]
    keys: Vec<PathBuf>,
    /// As the device has the SLH-DSA key provisioned: pure or prehash
    #[arg(long, default_value_t, ignore_case = true, hide_possible_values = true)]
    domain: Domain,
    /// The signed image
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
}

impl Sign {
    pub fn run(self) -> Result<Report> {
        let firmware = Firmware::load(&self.firmware)?;
        let spec = self.manifest.as_deref().map(Spec::load).transpose()?.unwrap_or_default();
        let keys = KeySet::load(&self.keys)?;
        let built = cairn::sign(&firmware, &spec, &keys, self.domain)
            .map_err(|error| error.in_file(&self.firmware))?;

        // An image may be signed again in place; any other firmware would be lost.
        let source = (!firmware.is_image()).then_some(&self.firmware);
        let named = self.keys.iter().chain(&self.manifest).chain(source);
        let inputs: Vec<&Path> = named.map(PathBuf::as_path).chain(spec.files()).collect();
        files::write(&self.output, built.image.bytes(), &inputs)?;
        built.warnings.iter().for_each(|warning| cli::warn(warning));
        Ok(self.report(&built, &keys))
    }

    fn report(&self, built: &Built, keys: &KeySet) -> Report {
        let output = self.output.to_string_lossy();
        let mut text = format!("Wrote {output}: {} bytes", built.image.bytes().len());
        if let Some(slot) = built.only_slot {
            text += &format!(", linked for slot {slot} only");
        }
        let domain = keys.slh_dsa().map(|_| self.domain);
        for key in [Some(keys.classical()), keys.slh_dsa()].into_iter().flatten() {
            let key = key.public_key();
            text += &format!("\n  signed by {} key {:08x}", key.algorithm(), key.id());
        }
        if let Some(domain) = domain {
            text += &format!(", {domain}");
        }
        let json = json!({
            "output": output,
            "domain": domain,
            "only_slot": built.only_slot,
            "warnings": built.warnings,
            "image": built.image.summary(),
        });
        Report::new(Status::Done, json, text)
    }
}

#[derive(clap::Args)]
pub struct Inspect {
    /// An image of either boot stage, signed or not
    image: PathBuf,
}

impl Inspect {
    pub fn run(self) -> Result<Report> {
        let summary = Image::load(&self.image)?.summary();
        let text =
            format!("{summary}\nNo signature was checked: `cairn verify` does that, for a device.");
        Ok(Report::new(Status::Done, summary, text))
    }
}
