//! Passphrases: from files, the environment or a prompt, in that order.

use std::path::{Path, PathBuf};

use cairn_base::{ExposeSecret, Result, Secret, bail};
use cairn_formats::key_file::{Form, KeyFile};
use cairn_formats::user_files;

use crate::candidates::{self, Candidate, Loss};
use crate::encrypted::EncryptedKey;
use crate::first_line;
use crate::secret_sources::{SecretFiles, from_environment, from_prompt, has_lost_bytes};
use crate::stored_key::Warn;

const VARIABLE: &str = "CAIRN_PASSPHRASE";
const BLANK_COUNTS: &str = "a space or a tab at the end of the line is part of the passphrase";
const USE_A_FILE: &str =
    "The terminal does not send UTF-8: give the passphrase by --passphrase-file.";

#[derive(Clone, Copy)]
pub struct Passphrases<'a> {
    pub files: &'a [PathBuf],
    pub reader: &'a SecretFiles,
    pub warn: Warn<'a>,
}

impl Passphrases<'_> {
    /// Finds the key in a file, and decrypts it if it is encrypted.
    pub fn read_key(self, path: &Path) -> Result<KeyFile> {
        let file = user_files::read_key(path)?;
        match file.form {
            Form::EncryptedPkcs8 => self.decrypt(&file, path).map_err(|error| error.in_file(path)),
            _ => Ok(file),
        }
    }

    fn decrypt(self, file: &KeyFile, path: &Path) -> Result<KeyFile> {
        let key = EncryptedKey::from_der(file.bytes.expose_secret())?;
        let candidates = self.candidates(path)?;
        for Candidate { passphrase, loss } in &candidates {
            let Some(plain) = key.decrypt(passphrase) else { continue };
            if let Some(loss) = loss {
                (self.warn)(&format!("{}: {}", path.display(), loss.warning()));
            }
            return KeyFile::parse(&plain);
        }
        // Only a prompt gives no exact reading.
        if candidates.iter().all(|candidate| candidate.loss == Some(Loss::Replaced)) {
            bail!(Credentials, "the passphrase cannot be read\n{USE_A_FILE}");
        }
        let wrong = "the passphrase is wrong, or the key is damaged";
        if candidates.iter().any(|candidate| ends_in_blank(&candidate.passphrase)) {
            bail!(Credentials, "{wrong}\nNote that {BLANK_COUNTS}.");
        }
        bail!(Credentials, "{wrong}")
    }

    fn candidates(self, key: &Path) -> Result<Vec<Candidate>> {
        let mut found =
            self.parse_each_file(candidates::in_file)?.into_iter().flatten().collect::<Vec<_>>();
        if found.is_empty() {
            found.push(match from_environment(VARIABLE) {
                Some(passphrase) => Candidate { passphrase, loss: None },
                None => {
                    let passphrase = ask(&format!("Passphrase for {}: ", key.display()))?;
                    let loss = has_lost_bytes(&passphrase).then_some(Loss::Replaced);
                    Candidate { passphrase, loss }
                }
            });
        }
        // One file's exact reading goes before another's lossy one, which would warn for nothing.
        found.sort_by_key(|candidate| candidate.loss.is_some());
        Ok(found)
    }

    /// The passphrase to encrypt a new key with. A prompt asks twice.
    pub fn for_new_key(self) -> Result<Secret> {
        let mut given = self.parse_each_file(|content| self.new_in(content))?;
        if given.is_empty() {
            given.extend(from_environment(VARIABLE));
        }
        if given.is_empty() {
            given = vec![ask_new("New passphrase: ")?, ask_new("Once more: ")?];
        }
        given.dedup_by(|a, b| a.expose_secret() == b.expose_secret());
        match <[Secret; 1]>::try_from(given) {
            Ok([it]) if it.expose_secret().is_empty() => {
                bail!(Credentials, "the new passphrase is empty")
            }
            Ok([passphrase]) => Ok(passphrase),
            Err(_) => bail!(Credentials, "the passphrases differ"),
        }
    }

    /// OpenSSL's reading is not used: nobody could type it, and of UTF-16 it keeps one letter.
    fn new_in(self, content: &[u8]) -> Result<Secret> {
        let meant = first_line::as_meant(content)?;
        let openssl = first_line::as_openssl_reads(content);
        if openssl.is_none_or(|theirs| theirs.expose_secret() != meant.expose_secret()) {
            (self.warn)(
                "OpenSSL will not open the key with this passphrase file, which has a carriage return, a byte-order mark or a line of over 1023 bytes\n\
                 Give OpenSSL the passphrase in another way, such as `-passin env:NAME`.",
            );
        }
        // Random bytes may have a line end anywhere, which leaves a short passphrase.
        if first_line::is_followed(content) {
            (self.warn)(
                "the passphrase file has several lines, and only the first is the passphrase",
            );
        }
        if ends_in_blank(&meant) {
            (self.warn)(BLANK_COUNTS);
        }
        Ok(meant)
    }

    /// An error names a file by its place among the options, for its name may be the passphrase.
    fn parse_each_file<T>(self, parse: impl Fn(&[u8]) -> Result<T>) -> Result<Vec<T>> {
        let parse_one = |(number, path): (usize, &PathBuf)| {
            let content = self.reader.read(path, "a file with a passphrase");
            let parsed = content.and_then(|content| parse(content.expose_secret()));
            parsed.map_err(|error| match self.files.len() {
                1 => error.within("--passphrase-file"),
                count => error.within(format_args!("--passphrase-file {number} of {count}")),
            })
        };
        (1..).zip(self.files).map(parse_one).collect()
    }
}

fn ends_in_blank(passphrase: &Secret) -> bool {
    matches!(passphrase.expose_secret().last(), Some(b' ' | b'\t'))
}

fn ask(question: &str) -> Result<Secret> {
    let Some(passphrase) = from_prompt(question) else {
        bail!(
            Credentials,
            "an encrypted key needs a passphrase, and there is no terminal to ask on\nGive --passphrase-file, or set {VARIABLE}."
        );
    };
    Ok(passphrase)
}

fn ask_new(question: &str) -> Result<Secret> {
    let typed = ask(question)?;
    if has_lost_bytes(&typed) {
        bail!(Credentials, "the new passphrase cannot be read\n{USE_A_FILE}");
    }
    Ok(typed)
}
