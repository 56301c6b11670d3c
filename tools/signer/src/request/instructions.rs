//! What a request means and how to sign it, for the people who hold the keys.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use cairn_formats::PublicKey;

use super::Request;
use super::folder::{DIGEST, MESSAGE, PREHASH};

impl Request {
    /// The keys, and every field of the manifest that they would vouch for.
    pub fn describe(&self) -> String {
        let mut text = format!("A request for a signature by {}", self.classical);
        if let Some(key) = &self.second {
            text += &format!(", and one by {key} in the domain `{}`", self.domain);
        }
        format!(
            "{text}.\n{MESSAGE} is the signed part of this image, and {DIGEST} is its SHA-256, shown as `digest`.\n\n{}",
            self.image.summary()
        )
    }

    /// Shell commands: one of OpenSSL 3.5 or later for each key that it knows, and then `cairn attach`.
    ///
    /// `public_file` gives the file that a key came from, from which its private file is guessed.
    pub fn commands(
        &self,
        folder: &Path,
        public_file: impl Fn(&PublicKey) -> Option<PathBuf>,
    ) -> Vec<String> {
        // Else `cairn attach` would take it for an option.
        let is_like_option = folder.as_os_str().as_encoded_bytes().starts_with(b"-");
        let folder = if is_like_option { &Path::new(".").join(folder) } else { folder };
        let mut attach = format!("cairn attach {}", quote(folder));
        let mut commands = Vec::new();
        for key in self.keys() {
            let (stem, options, input) = match (key, self.domain) {
                (PublicKey::EcdsaP256(_), _) => ("ecdsa", "", DIGEST),
                (PublicKey::Rsa3072(_), _) => ("rsa", " -pkeyopt digest:sha256", DIGEST),
                (_, domain) if domain.is_prehash() => {
                    ("slh", " -rawin -pkeyopt message-encoding:0", PREHASH)
                }
                _ => ("slh", " -rawin", MESSAGE),
            };
            let private = public_file(key).and_then(|public| private_file(&public));
            let private = quote(&private.unwrap_or_else(|| format!("{stem}.pem").into()));
            let [input, message, output] =
                [input, MESSAGE, &format!("{stem}.sig")].map(|name| quote(&folder.join(name)));
            commands.push(match key.second() {
                Ok(key) if key.scheme.object_identifiers().is_empty() => format!(
                    "cairn blob sign {message} -k {private} --domain {} -o {output}",
                    self.domain
                ),
                _ => format!(
                    "openssl pkeyutl -sign{options} -inkey {private} -in {input} -out {output}"
                ),
            });
            attach += &format!(" -s {output}");
        }
        commands.push(format!("{attach} -o {}", quote(&folder.join("signed.img"))));
        commands
    }
}

/// NAME.pem for NAME.pub.pem, and likewise for DER.
fn private_file(public: &Path) -> Option<PathBuf> {
    let stem = Path::new(public.file_stem()?);
    let name = stem.extension().filter(|mark| *mark == "pub").and(stem.file_stem())?;
    Some(public.with_file_name(name).with_added_extension(public.extension()?))
}

fn quote(path: &Path) -> String {
    // Only a NUL cannot be quoted, and no path has one.
    shlex::try_quote(&path.to_string_lossy()).map(Cow::into_owned).unwrap_or_default()
}
