//! `cairn keygen` and `cairn pubkey`.

use std::path::{Path, PathBuf};

use cairn::cli::{Report, Status};
use cairn::{Algorithm, Compute, Credentials, Error, PublicKey, Result, files, pkcs11};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Keygen {
    /// ecdsa-p256, rsa-3072, or an SLH-DSA set such as slh-dsa-sha2-128s
    #[arg(value_name = "ALG")]
    algorithm: Algorithm,
    /// The private key; the public key goes in NAME.pub.pem. With a PKCS #11 URI, the token makes
    /// and keeps both
    #[arg(short, long, value_name = "NAME.pem")]
    output: PathBuf,
    /// Encrypt the private key with a passphrase; --passphrase-file implies it
    #[arg(long)]
    encrypt: bool,
    #[command(flatten)]
    compute: Compute,
    #[command(flatten)]
    credentials: Credentials,
}

impl Keygen {
    pub fn run(self) -> Result<Report> {
        if pkcs11::is_uri(&self.output) {
            return self.in_token();
        }
        let public_path = match self.output.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("pem") => {
                self.output.with_extension("pub.pem")
            }
            _ => self.output.with_added_extension("pub.pem"),
        };
        let encrypt = self.encrypt || !self.credentials.passphrase_files.is_empty();
        let passphrase = encrypt.then(|| self.credentials.new_passphrase()).transpose()?;
        let passphrase = passphrase.as_ref().map(|secret| secret.as_slice());
        let key = cairn::generate_files(
            self.algorithm,
            &self.output,
            &public_path,
            passphrase,
            self.compute,
        )?;

        let (private, public) = (self.output.to_string_lossy(), public_path.to_string_lossy());
        let text = format!("Wrote {private} and {public}: {key}");
        Ok(Report::new(Status::Done, describe(&key, &private, &public), text))
    }

    fn in_token(self) -> Result<Report> {
        if self.encrypt {
            return Err(Error::new("--encrypt is for a key file, not for a key in a token"));
        }
        let key = pkcs11::generate(self.algorithm, &self.output, &self.credentials)?;
        let uri = pkcs11::display(&self.output);
        let text = format!("Made {uri}: {key}\n  `cairn pubkey` writes its public key to a file.");
        Ok(Report::new(Status::Done, describe(&key, &uri, &uri), text))
    }
}

#[derive(clap::Args)]
pub struct Pubkey {
    /// A private or public key file, or a PKCS #11 URI
    key: PathBuf,
    /// The public key, in PEM [default: standard output]
    #[arg(short, long, value_name = "NAME.pub.pem")]
    output: Option<PathBuf>,
    #[command(flatten)]
    credentials: Credentials,
}

impl Pubkey {
    pub fn run(self) -> Result<Report> {
        let key = PublicKey::extract(&self.key, &self.credentials)?;
        let pem = key.to_pem()?;
        let text = match &self.output {
            None => format!("{key}\n{pem}"),
            Some(output) => {
                // A second run finds its own work, which is no loss to keep. A pipe is not read.
                if !output.is_file() || PublicKey::load(output).ok().as_ref() != Some(&key) {
                    let inputs: Vec<&Path> = self.credentials.files().collect();
                    files::write(output, pem.as_bytes(), &inputs)?;
                }
                format!("Wrote {}: {key}", output.display())
            }
        };
        let json =
            json!({ "algorithm": key.algorithm().to_string(), "key_id": key_id(&key), "pem": pem });
        Ok(Report::new(Status::Done, json, text))
    }
}

fn key_id(key: &PublicKey) -> String {
    format!("{:08x}", key.id())
}

fn describe(key: &PublicKey, private: &str, public: &str) -> Value {
    let algorithm = key.algorithm().to_string();
    json!({ "algorithm": algorithm, "key_id": key_id(key), "private_key": private, "public_key": public })
}
