//! Putting signatures that were made elsewhere into a request's image.

use std::path::Path;

use cairn_base::{Result, bail};
use cairn_formats::PublicKey;

use super::signature::Detached;
use super::{Request, cause};
use crate::Image;

/// The end of [`Request::attach`], for signature files that could be read.
#[derive(Clone, Debug)]
pub enum Attached {
    /// Every signature holds.
    Signed(Image),
    /// One does not, and this says which and why.
    Refused(String),
}

impl Request {
    /// Takes one signature file for each key, in any order, and checks each against the request.
    pub fn attach(&self, files: &[impl AsRef<Path>]) -> Result<Attached> {
        let mut signatures: Vec<Detached> = Vec::new();
        for file in files {
            let signature = Detached::load(file.as_ref(), self)?;
            if let Some(first) = signatures.iter().find(|first| first.key == signature.key) {
                let (first, second) = (first.file.display(), signature.file.display());
                let algorithm = signature.key.algorithm();
                bail!(
                    Usage,
                    "{first} and {second} are both {algorithm} signatures\nGive one for each key."
                );
            }
            signatures.push(signature);
        }
        let is_missing = |key: &&PublicKey| !signatures.iter().any(|given| given.key == *key);
        if let Some(key) = self.keys().find(is_missing) {
            bail!(Usage, "the request needs a signature by {key} too\nAdd it with another -s.");
        }

        let (mut image, message, mut refusals) =
            (self.image.clone(), self.image.message()?, Vec::new());
        for signature in &signatures {
            match (signature.reading(signature.key, self.domain, &message), signature.key) {
                (Some(bytes), key) if key.second().is_ok() => image.0.set_spx_signature(bytes)?,
                (Some(bytes), _) => image.0.set_signature(bytes),
                (None, _) => {
                    let cause = cause::explain(self, signature, &message);
                    refusals.push(format!("{}: {cause}", signature.file.display()));
                }
            }
        }
        Ok(if refusals.is_empty() {
            Attached::Signed(image)
        } else {
            Attached::Refused(refusals.join("\n"))
        })
    }
}
