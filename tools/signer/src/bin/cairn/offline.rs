//! `cairn prepare` and `cairn attach`.

use std::path::{Path, PathBuf};

use cairn::cli::{self, Report, Status};
use cairn::{Attached, Credentials, PublicKey, Request, Result, pkcs11};
use serde_json::json;

use crate::image::{Source, signed_by};
use crate::memory_output::{ImageOutput, Written};

#[derive(clap::Args)]
pub struct Prepare {
    #[command(flatten)]
    source: Source,
    /// A public key file or a PKCS #11 URI: one ECDSA or RSA, and at most one SLH-DSA
    #[arg(short, long = "key", value_name = "PUB", required = true)]
    keys: Vec<PathBuf>,
    /// The folder for the request
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    credentials: Credentials,
}

impl Prepare {
    pub fn run(self) -> Result<Report> {
        let (firmware, spec) = self.source.load()?;
        let open =
            |name: &PathBuf| Ok((pkcs11::display(name), PublicKey::open(name, &self.credentials)?));
        let keys = self.keys.iter().map(open).collect::<Result<Vec<_>>>()?;
        let (request, mut built) = Request::new(&firmware, &spec, keys.clone(), self.source.domain)
            .map_err(|error| error.in_file(&self.source.firmware))?;

        let commands = request.commands(&self.output, |wanted| {
            let name = &self.keys[keys.iter().position(|(_, key)| key == wanted)?];
            (!pkcs11::is_uri(name)).then(|| name.clone())
        });
        let mut summary = request.describe();
        if let Some(slot) = built.only_slot {
            summary += &format!("\nThe firmware is linked for slot {slot} only.\n");
        }
        for warning in &built.warnings {
            summary += &format!("\nWarning: {}.\n", warning.trim_end_matches('.'));
        }
        summary +=
            "\nSign where the private keys are, with OpenSSL 3.5 or later, and then attach:\n\n";
        summary.extend(commands.iter().map(|command| format!("{command}\n")));

        if Request::load(&self.output).is_ok_and(|earlier| !earlier.is_same(&request)) {
            let folder = self.output.display();
            built.warnings.push(format!(
                "{folder} held another request, whose signatures do not fit this one"
            ));
        }
        let named = self.keys.iter().chain(&self.source.manifest).chain([&self.source.firmware]);
        let inputs =
            named.map(PathBuf::as_path).chain(spec.files()).chain(self.credentials.files());
        request.save(&self.output, &summary, &inputs.collect::<Vec<_>>())?;
        built.warnings.iter().for_each(|warning| cli::warn(warning));

        let output = self.output.to_string_lossy();
        let json = json!({
            "output": output,
            "domain": request.domain(),
            "only_slot": built.only_slot,
            "warnings": built.warnings,
            "commands": commands,
            "image": built.image.summary(),
        });
        Ok(Report::new(Status::Done, json, format!("Wrote {output}. {summary}")))
    }
}

#[derive(clap::Args)]
pub struct Attach {
    /// A folder that `cairn prepare` wrote
    #[arg(value_name = "DIR")]
    request: PathBuf,
    /// A signature, one for each key: ECDSA in DER or raw, RSA, or SLH-DSA
    #[arg(short, long = "signature", value_name = "SIG", required = true)]
    signatures: Vec<PathBuf>,
    #[command(flatten)]
    output: ImageOutput,
}

impl Attach {
    pub fn run(self) -> Result<Report> {
        let request = Request::load(&self.request)?;
        let image = match request.attach(&self.signatures)? {
            Attached::Signed(image) => image,
            Attached::Refused(cause) => {
                return Ok(Report::new(Status::Rejected, json!({ "error": cause }), &cause));
            }
        };
        let own = Request::files(&self.request);
        let inputs: Vec<&Path> = own.iter().chain(&self.signatures).map(PathBuf::as_path).collect();
        let Written { mut text, mut json, warnings } = self.output.write(&image, None, &inputs)?;
        warnings.iter().for_each(|warning| cli::warn(warning));
        text += &signed_by(request.keys(), request.domain());
        json["domain"] = json!(request.domain());
        json["warnings"] = json!(warnings);
        json["image"] = json!(image.summary());
        Ok(Report::new(Status::Done, json, text))
    }
}
