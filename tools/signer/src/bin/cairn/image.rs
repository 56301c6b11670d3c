//! `cairn sign`, and the arguments that `prepare` shares.

use std::path::{Path, PathBuf};

use cairn::blob::SignOptions;
use cairn::cli::{self, Report, Status};
use cairn::{
    Built, Credentials, Domain, Error, Firmware, Image, KeySet, PublicKey, Result, Signer, Spec,
    files,
};
use serde_json::json;

use crate::memory_output::{ImageOutput, Written};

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
    /// The manifest's security_version, in place of the spec's. A device refuses one below its minimum
    #[arg(long, value_name = "N", value_parser = cairn_formats::hjson::parse_word)]
    security_version: Option<u32>,
    /// The manifest's version_major and version_minor, in place of the spec's
    #[arg(long, value_name = "MAJOR.MINOR", value_parser = parse_version)]
    version: Option<(u32, u32)>,
}

fn parse_version(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let numbers = text
        .trim()
        .split_once('.')
        .and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
    numbers.ok_or("a manifest has two numbers of at most 32 bits, such as 1.2, and no third")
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
        if let Some(version) = self.security_version {
            spec.set_security_version(version);
        }
        if let Some((major, minor)) = self.version {
            spec.set_version(major, minor);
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
    #[command(flatten)]
    output: ImageOutput,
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
        files::Output::new(&self.output.output, &inputs)?;
        let second = keys.slh_dsa().map(Signer::public_key);
        if let Ok(unsigned) = Image::build(&firmware, &spec, keys.classical().public_key(), second)
        {
            self.output.slot(unsigned.only_slot)?;
        }

        let built = cairn::sign(&firmware, &spec, &keys, self.source.domain)
            .map_err(|error| error.in_file(&self.source.firmware))?;
        let written = self.output.write(&built.image, built.only_slot, &inputs)?;
        Ok(self.report(written, built, &keys))
    }

    fn report(&self, written: Written, built: Built, keys: &KeySet) -> Report {
        let Written { mut text, mut json, warnings } = written;
        let warnings = [built.warnings, warnings].concat();
        warnings.iter().for_each(|warning| cli::warn(warning));
        if let Some(slot) = built.only_slot {
            text += &format!(", linked for slot {slot} only");
        }
        let domain = keys.slh_dsa().map(|_| self.source.domain);
        text += &signed_by(keys.iter().map(Signer::public_key), domain);
        json["domain"] = json!(domain);
        json["only_slot"] = json!(built.only_slot);
        json["warnings"] = json!(warnings);
        json["image"] = json!(built.image.summary());
        Report::new(Status::Done, json, text)
    }
}
