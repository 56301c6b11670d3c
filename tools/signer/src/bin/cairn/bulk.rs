//! `cairn blob verify-many`.

use std::path::{Path, PathBuf};

use cairn::blob::{Interface, MAX_MESSAGE_BYTES, Verifier, read_signature};
use cairn::cli::{Report, Status};
use cairn::slh_dsa::{Resources, Signed, verify_bulk};
use cairn::{Compute, Result, files};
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
    #[command(flatten)]
    interface: Interface,
    #[command(flatten)]
    compute: Compute,
}

/// A file and why its signature is not valid.
type Failure<'a> = (&'a Path, String);

impl VerifyMany {
    pub fn run(self) -> Result<Report> {
        let verifier = Verifier::load(&self.key, self.interface)?;
        let failures = self.compute.run(|resources| {
            let (mut waiting, mut failures) = (&self.messages[..], Vec::new());
            while !waiting.is_empty() {
                failures.extend(Self::check_some(&mut waiting, &verifier, resources)?);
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
        waiting: &mut &'a [PathBuf],
        verifier: &Verifier,
        resources: &Resources,
    ) -> Result<Vec<Failure<'a>>> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES
            && let Some(path) = waiting.split_off_first()
        {
            let message = files::read(path, MAX_MESSAGE_BYTES, "a message")?;
            let signature = read_signature(&path.with_added_extension("sig"))?;
            bytes += message.len() + signature.len();
            batch.push((path.as_path(), message, signature));
        }
        let messages = batch.iter().map(|(_, bytes, _)| verifier.message(bytes));
        let messages = messages.collect::<Result<Vec<_>>>()?;
        let items = batch.iter().zip(&messages).map(|((.., signature), message)| Signed {
            key: verifier.key(),
            message,
            signature,
        });
        let verdicts = verify_bulk(&items.collect::<Vec<_>>(), resources)?;
        Ok(batch
            .iter()
            .zip(verdicts)
            .filter_map(|((path, bytes, signature), verdict)| {
                Some((*path, verifier.explain(bytes, signature, &verdict.err()?)))
            })
            .collect())
    }
}
