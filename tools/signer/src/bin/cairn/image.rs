//! `cairn sign` and `cairn inspect`.

use std::path::{Path, PathBuf};

use cairn::blob::SignOptions;
use cairn::cli::{self, Report, Status};
use cairn::{
    Built, Credentials, Domain, Error, Firmware, Image, KeySet, PublicKey, Result, Signer, Spec,
    files,
};
use serde_json::json;

/// What an image is made from, but for its keys.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Source {
    /// An ELF file, Intel HEX, a raw binary, or an image to sign again
    pub firmware: PathBuf,
    /// An OpenTitan manifest spec, in Hjson. $SOURCE_DATE_EPOCH is the timestamp if it gives none
    #[arg(short, long, value_name = "SPEC")]
    pub manifest: Option<PathBuf>,
    /// As the device has the SLH-DSA key provisioned: pure or prehash. An Earl Grey A1 needs
    /// prehash-reversed in place of prehash
    #[arg(long, default_value_t, ignore_case = true, hide_possible_values = true)]
    pub domain: Domain,
}

impl Source {
    pub fn load(&self) -> Result<(Firmware, Spec)> {
        let firmware = Firmware::load(&self.firmware)?;
        let mut spec = self.manifest.as_deref().map(Spec::load).transpose()?.unwrap_or_default();
        if let Some(text) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) {
            let seconds = text.to_string_lossy().trim().parse().map_err(|_| {
                Error::new(format_args!(
                    "SOURCE_DATE_EPOCH is {text:?}, and must be whole seconds since 1970"
                ))
            })?;
            spec.default_timestamp(seconds);
        }
        Ok((firmware, spec))
    }
}

/// A line for each key.
pub fn signed_by<'a>(keys: impl Iterator<Item = &'a PublicKey>, domain: Option<Domain>) -> String {
    let lines = keys.map(|key| format!("\n  signed by {key}"));
    lines.chain(domain.map(|domain| format!(", {domain}"))).collect()
}

#[derive(clap::Args)]
pub struct Sign {
    #[command(flatten)]
    source: Source,
    /// A private key file or a PKCS #11 URI: one ECDSA or RSA, and at most one SLH-DSA
    #[arg(short, long = "key", value_name = "KEY", required = true)]
    keys: Vec<PathBuf>,
    /// The signed image
    #[arg(short, long, value_name = "IMAGE")]
    output: PathBuf,
    /// Use no randomness, so that the same inputs give the same image
    #[arg(long)]
    deterministic: bool,
    #[command(flatten)]
    credentials: Credentials,
}

impl Sign {
    pub fn run(self) -> Result<Report> {
        let (firmware, spec) = self.source.load()?;
        let mut options = SignOptions::default();
        options.deterministic = self.deterministic;
        let keys = KeySet::open(&self.keys, &self.credentials)?.with_options(options);

        // An image may be signed again in place; any other firmware would be lost.
        let source = (!firmware.is_image()).then_some(&self.source.firmware);
        let named = self.source.manifest.iter().chain(source).map(PathBuf::as_path);
        let secrets = keys.iter().filter_map(Signer::file).chain(self.credentials.files());
        let inputs: Vec<&Path> = named.chain(spec.files()).chain(secrets).collect();
        // A key's signatures may be counted, so none is spent on an output that cannot be written.
        files::Output::new(&self.output, &inputs)?;

        let built = cairn::sign(&firmware, &spec, &keys, self.source.domain)
            .map_err(|error| error.in_file(&self.source.firmware))?;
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
        let domain = keys.slh_dsa().map(|_| self.source.domain);
        text += &signed_by(keys.iter().map(Signer::public_key), domain);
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
