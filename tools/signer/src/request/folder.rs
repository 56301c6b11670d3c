//! A request as a folder of files.

use std::path::{Path, PathBuf};

use cairn_base::{Error, ErrorKind, OfKind, Result, bail, files};
use cairn_formats::extension::Kind;
use cairn_formats::{Algorithm, PublicKey, user_files};
use cairn_schemes::{Domain, Subject};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Request;
use crate::Image;

const VERSION: u64 = 1;

pub(super) const MESSAGE: &str = "message.bin";
pub(super) const DIGEST: &str = "digest.bin";
/// M' of HashSLH-DSA, for tools that have only the standard's internal interface.
pub(super) const PREHASH: &str = "prehash.bin";
const SUMMARY: &str = "summary.txt";
const IMAGE: &str = "unsigned.img";
const RECORD: &str = "request.json";

/// What the image does not say of itself.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    version: u64,
    /// Of the whole image, for no signature covers its end.
    image_sha256: String,
    #[serde(rename = "slh_dsa")]
    second: Option<Second>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Second {
    algorithm: String,
    domain: String,
}

impl Request {
    /// Writes the request, with `summary` for its readers. It replaces no key and none of `inputs`.
    pub fn save(&self, folder: &Path, summary: &str, inputs: &[&Path]) -> Result<()> {
        let second = self.second.as_ref().map(|key| Second {
            algorithm: key.algorithm().to_string(),
            domain: self.domain.to_string(),
        });
        let record = Record { version: VERSION, image_sha256: fingerprint(&self.image), second };
        let record = serde_json::to_string_pretty(&record).of_kind(ErrorKind::Format)? + "\n";
        let mut contents = self.to_be_signed()?;
        contents.extend([(SUMMARY, summary.into()), (IMAGE, self.image.bytes().into())]);
        contents.push((RECORD, record.into()));
        // The record goes first and comes last, so a folder that has one holds one whole request.
        user_files::update_folder(folder, &contents, &[RECORD, PREHASH], inputs)
    }

    /// Reads a request, and checks that its files are of one piece.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(RECORD);
        let record =
            user_files::read(&path, files::MAX_TEXT_BYTES, "a request from `cairn prepare`")?;
        let record = Record::parse(&record).map_err(|error| error.in_file(&path))?;
        let image = Image::load(&folder.join(IMAGE))?;
        if !record.image_sha256.eq_ignore_ascii_case(&fingerprint(&image)) {
            return Err(altered(&folder.join(IMAGE)));
        }
        let request = record.over(image, folder).map_err(|error| error.in_file(&path))?;
        // The signer saw these, so they must be what the image means.
        for (name, expected) in request.to_be_signed()? {
            let (path, limit) = (folder.join(name), rom_sys::bindings::kSlotSizeBytes.into());
            if path.exists() && user_files::read(&path, limit, "part of a request")? != expected {
                return Err(altered(&path));
            }
        }
        Ok(request)
    }

    /// The files that a request in `folder` can have.
    pub fn files(folder: &Path) -> [PathBuf; 6] {
        [MESSAGE, DIGEST, PREHASH, SUMMARY, IMAGE, RECORD].map(|name| folder.join(name))
    }

    /// Whether signatures of one fit the other.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.image, self.domain()) == (&other.image, other.domain())
    }

    fn to_be_signed(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let message = self.image.message()?;
        let mut contents = vec![(DIGEST, Sha256::digest(&message).to_vec())];
        if let Some(key) = self.second.as_ref().filter(|_| self.domain.is_prehash()) {
            let subject = Subject::new(self.domain, &message);
            contents.push((PREHASH, key.second()?.scheme.encode(subject)?));
        }
        contents.push((MESSAGE, message));
        Ok(contents)
    }
}

impl Record {
    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = files::text(bytes).unwrap_or_default();
        let value: serde_json::Value = serde_json::from_str(&text).of_kind(ErrorKind::Format)?;
        if value["version"] != VERSION {
            bail!(
                Format,
                "the request has version {}, and this tool reads version {VERSION}",
                value["version"]
            );
        }
        serde_json::from_value(value).of_kind(ErrorKind::Format)
    }

    fn over(self, image: Image, folder: &Path) -> Result<Request> {
        let Some(classical) = PublicKey::from_manifest(&image.manifest()) else {
            bail!(Format, "its image has no valid ECDSA or RSA key");
        };
        let (second, domain) = match self.second {
            None if image.0.extension_payload(Kind::SPX_KEY, 0).is_none() => (None, Domain::Pure),
            None => bail!(Format, "its image has an SLH-DSA key, and `slh_dsa` is missing"),
            Some(Second { algorithm, domain }) => {
                let Some(scheme) = algorithm.parse::<Algorithm>()?.scheme() else {
                    bail!(Format, "{algorithm} is not a set of SLH-DSA");
                };
                let domain = Domain::from_str(&domain, true)
                    .map_err(|message| Error::of(ErrorKind::Format, message))?;
                scheme.otp_config(domain)?;
                let bytes = image.0.extension_payload(Kind::SPX_KEY, scheme.public_key_bytes());
                (Some(PublicKey::of_scheme(scheme, bytes.unwrap_or_default())?), domain)
            }
        };
        Ok(Request { image, classical, second, domain, folder: Some(folder.into()) })
    }
}

fn fingerprint(image: &Image) -> String {
    hex::encode(Sha256::digest(image.bytes()))
}

fn altered(path: &Path) -> Error {
    Error::of(
        ErrorKind::Format,
        "it has been altered, or is another request's\nRun `cairn prepare` again.",
    )
    .in_file(path)
}
