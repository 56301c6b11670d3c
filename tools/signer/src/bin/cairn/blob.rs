//! `cairn blob sign` and `cairn blob verify`.

use std::path::PathBuf;

use cairn::blob::{Interface, MAX_MESSAGE_BYTES, SignOptions, Verifier, read_signature};
use cairn::cli::{Report, Status};
use cairn::{Compute, Credentials, Result, Signer, files};
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Blob {
    /// Sign a file
    Sign(Sign),
    /// Check a file's signature
    Verify(Verify),
    /// Check many files, each with its signature beside it
    VerifyMany(crate::bulk::VerifyMany),
}

impl Blob {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Sign(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::VerifyMany(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct Subject {
    /// Any file, of up to 1 GiB
    message: PathBuf,
    #[command(flatten)]
    interface: Interface,
}

impl Subject {
    fn read(&self) -> Result<Vec<u8>> {
        files::read(&self.message, MAX_MESSAGE_BYTES, "a message")
    }
}

#[derive(clap::Args)]
pub struct Sign {
    #[command(flatten)]
    subject: Subject,
    /// An SLH-DSA private key: a file or a PKCS #11 URI
    #[arg(short, long)]
    key: PathBuf,
    /// The signature
    #[arg(short, long, value_name = "SIG")]
    output: PathBuf,
    /// Use no randomness, so that a message always has the same signature
    #[arg(long)]
    deterministic: bool,
    /// Compute what each one-time key signs once, not twice; the signature is still verified
    #[arg(long)]
    no_recompute: bool,
    #[command(flatten)]
    compute: Compute,
    #[command(flatten)]
    credentials: Credentials,
}

impl Sign {
    fn run(self) -> Result<Report> {
        let key = Signer::open(&self.key, &self.credentials)?;
        let bytes = self.subject.read()?;

        let mut options = SignOptions::default();
        options.deterministic = self.deterministic;
        options.no_recompute = self.no_recompute;
        options.compute = self.compute;
        let inputs = self.credentials.files().chain(key.file()).chain([&*self.subject.message]);
        let inputs: Vec<_> = inputs.collect();
        // No counted signature is spent on an output that cannot be written.
        files::Output::new(&self.output, &inputs)?;
        let signature = key.sign_blob(&self.subject.interface, &bytes, options)?;
        files::write(&self.output, &signature, &inputs)?;
        let (output, size) = (self.output.to_string_lossy(), signature.len());
        let text = format!("Wrote {output}: {size} bytes");
        Ok(Report::new(Status::Done, json!({ "output": output, "size": size }), text))
    }
}

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    subject: Subject,
    /// An SLH-DSA public key
    #[arg(short, long, value_name = "PUB")]
    key: PathBuf,
    /// The signature, as raw bytes
    #[arg(short, long, value_name = "SIG")]
    signature: PathBuf,
}

impl Verify {
    fn run(self) -> Result<Report> {
        let verifier = Verifier::load(&self.key, self.subject.interface.clone())?;
        let signature = read_signature(&self.signature)?;
        let bytes = self.subject.read()?;
        let result = verifier.key().verify(&verifier.message(&bytes)?, &signature);
        let result = result.map_err(|error| verifier.explain(&bytes, &signature, &error));

        let (file, message) = (self.signature.display(), self.subject.message.display());
        let claim = format!(
            "a valid {} signature of {message}, in the domain `{}`",
            verifier.key().set(),
            self.subject.interface.domain
        );
        let json = json!({ "valid": result.is_ok(), "reason": result.as_ref().err() });
        Ok(match result {
            Ok(()) => Report::new(Status::Done, json, format!("{file} is {claim}")),
            Err(error) => {
                Report::new(Status::Rejected, json, format!("{file} is not {claim}: {error}"))
            }
        })
    }
}
