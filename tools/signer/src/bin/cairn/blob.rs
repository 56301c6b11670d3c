//! `cairn blob sign` and `cairn blob verify`.

use std::ffi::OsString;
use std::path::PathBuf;

use cairn::blob::{MAX_MESSAGE_BYTES, MAX_SIGNATURE_BYTES, SignOptions};
use cairn::cli::{Report, Status};
use cairn::slh_dsa::{Message, ParameterSet};
use cairn::{Credentials, Domain, Error, PublicKey, Result, Signer, files};
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Blob {
    /// Sign a file
    Sign(Sign),
    /// Check a file's signature
    Verify(Verify),
}

impl Blob {
    pub fn run(self) -> Result<Report> {
        match self {
            Self::Sign(command) => command.run(),
            Self::Verify(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct Subject {
    /// Any file, of up to 1 GiB
    message: PathBuf,
    /// The context string, of up to 255 bytes [default: empty]
    #[arg(long)]
    context: Option<OsString>,
    /// Which interface of FIPS 205
    #[arg(long, default_value_t, ignore_case = true)]
    domain: Domain,
}

impl Subject {
    fn read(&self) -> Result<Vec<u8>> {
        files::read(&self.message, MAX_MESSAGE_BYTES, "a message")
    }

    fn encode<'a>(&self, set: ParameterSet, bytes: &'a [u8]) -> Result<Message<'a>> {
        self.domain.message(
            set,
            self.context.as_deref().unwrap_or_default().as_encoded_bytes(),
            bytes,
        )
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
    /// Compute the signature once, not twice; it is still verified
    #[arg(long)]
    no_recompute: bool,
    /// How many threads; the signature does not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    credentials: Credentials,
}

impl Sign {
    fn run(self) -> Result<Report> {
        let key = Signer::open(&self.key, &self.credentials)?;
        let bytes = self.subject.read()?;
        let context = self.subject.context.as_deref().unwrap_or_default().as_encoded_bytes();

        let mut options = SignOptions::default();
        options.deterministic = self.deterministic;
        options.no_recompute = self.no_recompute;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let sign = || key.sign_slh_dsa(self.subject.domain, context, &bytes, options);
        let signature = pool.build().map_err(Error::new)?.install(sign)?;
        let inputs = self.credentials.files().chain(key.file()).chain([&*self.subject.message]);
        crate::device::write(&self.output, &signature, &inputs.collect::<Vec<_>>())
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
        let key = PublicKey::load(&self.key)?;
        let key = key.slh_dsa().map_err(|error| error.in_file(&self.key))?;
        let signature = files::read(&self.signature, MAX_SIGNATURE_BYTES, "a signature")?;
        let bytes = self.subject.read()?;
        let result = key.verify(&self.subject.encode(key.set(), &bytes)?, &signature);

        let (file, message) = (self.signature.display(), self.subject.message.display());
        let claim = format!(
            "a valid {} signature of {message}, in the domain `{}`",
            key.set(),
            self.subject.domain
        );
        let json = json!({ "valid": result.is_ok(), "reason": result.as_ref().err().map(ToString::to_string) });
        Ok(match result {
            Ok(()) => Report::new(Status::Done, json, format!("{file} is {claim}")),
            Err(error) => {
                Report::new(Status::Rejected, json, format!("{file} is not {claim}: {error}"))
            }
        })
    }
}
