//! `cairn keygen`.

use std::path::PathBuf;

use cairn::cli::{Report, Status};
use cairn::{Algorithm, PrivateKey, Result, files};
use serde_json::json;

#[derive(clap::Args)]
pub struct Keygen {
    /// ecdsa-p256, rsa-3072, or an SLH-DSA set such as slh-dsa-sha2-128s
    #[arg(value_name = "ALG")]
    algorithm: Algorithm,
    /// The private key; the public key goes in NAME.pub.pem
    #[arg(short, long, value_name = "NAME.pem")]
    output: PathBuf,
}

impl Keygen {
    pub fn run(self) -> Result<Report> {
        let public_path = match self.output.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("pem") => {
                self.output.with_extension("pub.pem")
            }
            _ => self.output.with_added_extension("pub.pem"),
        };
        let key = PrivateKey::generate(self.algorithm)?;
        files::write_key_pair(&key, &self.output, &public_path)?;

        let (algorithm, id) =
            (self.algorithm.to_string(), format!("{:08x}", key.public_key().id()));
        let (private, public) = (self.output.to_string_lossy(), public_path.to_string_lossy());
        let text = format!("Wrote {private} and {public}: {algorithm} key {id}");
        let json = json!({ "algorithm": algorithm, "key_id": id, "private_key": private, "public_key": public });
        Ok(Report::new(Status::Done, json, text))
    }
}
