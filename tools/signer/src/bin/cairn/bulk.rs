//! `cairn blob verify-many`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cairn::blob::{MAX_MESSAGE_BYTES, MAX_SIGNATURE_BYTES};
use cairn::cli::{Report, Status};
use cairn::slh_dsa::{Resources, Signed, VerifyingKey, verify_bulk};
use cairn::{Compute, Domain, PublicKey, Result, files};
use serde_json::json;

/// Files are read until there are this many bytes, and then checked together.
const BATCH_BYTES: usize = 32 << 20;

#[derive(clap::Args)]
pub struct VerifyMany {
    /// The signature of each is MESSAGE.sig
    #[arg(value_name = "MESSAGE", required = true)]
    messages: Vec<PathBuf>,
    /// An SLH-DSA public key
    #[arg(short, long, value_name = "PUB")]
    key: PathBuf,
    /// The context string, of up to 255 bytes [default: empty]
    #[arg(long)]
    context: Option<OsString>,
    /// Which interface of FIPS 205
    #[arg(long, default_value_t, ignore_case = true)]
    domain: Domain,
    #[command(flatten)]
    compute: Compute,
}

/// A file and why its signature is not valid.
type Failure<'a> = (&'a Path, String);

impl VerifyMany {
    pub fn run(self) -> Result<Report> {
        let key = PublicKey::load(&self.key)?;
        let key = key.slh_dsa().map_err(|error| error.in_file(&self.key))?;
        let failures = self.compute.run(|resources| {
            let (mut waiting, mut failures) = (&self.messages[..], Vec::new());
            while !waiting.is_empty() {
                failures.extend(self.check_some(&mut waiting, key, resources)?);
            }
            Ok(failures)
        })?;

        let total = self.messages.len();
        let object = |(path, reason): &Failure| json!({ "message": path.to_string_lossy(), "reason": reason });
        let invalid: Vec<_> = failures.iter().map(object).collect();
        let json = json!({ "valid": failures.is_empty(), "total": total, "invalid": invalid });
        if failures.is_empty() {
            return Ok(Report::new(
                Status::Done,
                json,
                format!("{total} of {total} signatures are valid"),
            ));
        }
        let mut text = format!("{} of {total} signatures are not valid", failures.len());
        text.extend(
            failures.iter().map(|(path, reason)| format!("\n{}: {reason}", path.display())),
        );
        Ok(Report::new(Status::Rejected, json, text))
    }

    /// Takes one batch from the front of `waiting`.
    fn check_some<'a>(
        &self,
        waiting: &mut &'a [PathBuf],
        key: &VerifyingKey,
        resources: &Resources,
    ) -> Result<Vec<Failure<'a>>> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(path) = waiting.split_off_first()
        {
            let message = files::read(path, MAX_MESSAGE_BYTES, "a message")?;
            let signature =
                files::read(&path.with_added_extension("sig"), MAX_SIGNATURE_BYTES, "a signature")?;
            bytes += message.len() + signature.len();
            batch.push((path.as_path(), message, signature));
        }
        let context = self.context.as_deref().unwrap_or_default().as_encoded_bytes();
        let messages =
            batch.iter().map(|(_, bytes, _)| self.domain.message(key.set(), context, bytes));
        let messages = messages.collect::<Result<Vec<_>>>()?;
        let items = batch.iter().zip(&messages).map(|((.., signature), message)| Signed {
            key,
            message,
            signature,
        });
        let verdicts = verify_bulk(&items.collect::<Vec<_>>(), resources)?;
        Ok(batch
            .iter()
            .zip(verdicts)
            .filter_map(|((path, ..), verdict)| Some((*path, verdict.err()?.to_string())))
            .collect())
    }
}
