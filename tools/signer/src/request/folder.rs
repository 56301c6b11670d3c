//! A request as a folder of files.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use slh_dsa::VerifyingKey;

use super::Request;
use crate::error::bail;
use crate::extension::Kind;
use crate::{Algorithm, Domain, Error, Image, PublicKey, Result, files};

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
    slh_dsa: Option<SlhDsa>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SlhDsa {
    algorithm: String,
    domain: String,
}

impl Request {
    /// Writes the request, with `summary` for its readers. It replaces no key and none of `inputs`.
    pub fn save(&self, folder: &Path, summary: &str, inputs: &[&Path]) -> Result<()> {
        let slh_dsa = self.slh_dsa.as_ref().map(|key| SlhDsa {
            algorithm: key.algorithm().to_string(),
            domain: self.domain.to_string(),
        });
        let record = Record { version: VERSION, image_sha256: fingerprint(&self.image), slh_dsa };
        let record = serde_json::to_string_pretty(&record).map_err(Error::new)? + "\n";
        let mut contents = self.to_be_signed()?;
        contents.extend([(SUMMARY, summary.into()), (IMAGE, self.image.bytes().into())]);
        contents.push((RECORD, record.into()));
        files::write_folder(folder, &contents, inputs)
    }

    /// Reads a request, and checks that its files are of one piece.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(RECORD);
        let record = files::read(&path, files::MAX_TEXT_BYTES, "a request from `cairn prepare`")?;
        let record = Record::parse(&record).map_err(|error| error.in_file(&path))?;
        let image = Image::load(&folder.join(IMAGE))?;
        if !record.image_sha256.eq_ignore_ascii_case(&fingerprint(&image)) {
            return Err(altered(&folder.join(IMAGE)));
        }
        let request = record.over(image, folder).map_err(|error| error.in_file(&path))?;
        // The signer saw these, so they must be what the image means.
        for (name, expected) in request.to_be_signed()? {
            let (path, limit) = (folder.join(name), rom_sys::bindings::kSlotSizeBytes.into());
            if path.exists() && files::read(&path, limit, "part of a request")? != expected {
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
        if let (Some(key), Domain::Prehash) = (&self.slh_dsa, self.domain) {
            let encoded = self.domain.message(key.slh_dsa()?.set(), &[], &message)?;
            contents.push((PREHASH, [encoded.prefix(), encoded.body()].concat()));
        }
        contents.push((MESSAGE, message));
        Ok(contents)
    }
}

impl Record {
    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = files::text(bytes).unwrap_or_default();
        let value: serde_json::Value = serde_json::from_str(&text).map_err(Error::new)?;
        if value["version"] != VERSION {
            bail!(
                "the request has version {}, and this tool reads version {VERSION}",
                value["version"]
            );
        }
        serde_json::from_value(value).map_err(Error::new)
    }

    fn over(self, image: Image, folder: &Path) -> Result<Request> {
        let Some(classical) = PublicKey::from_manifest(&image.manifest()) else {
            bail!("its image has no valid ECDSA or RSA key");
        };
        let (slh_dsa, domain) = match self.slh_dsa {
            None if image.extension_payload(Kind::SPX_KEY, 0).is_none() => (None, Domain::Pure),
            None => bail!("its image has an SLH-DSA key, and `slh_dsa` is missing"),
            Some(SlhDsa { algorithm, domain }) => {
                let Algorithm::SlhDsa(set) = algorithm.parse()? else {
                    bail!("{algorithm} is not a set of SLH-DSA");
                };
                let domain = Domain::from_str(&domain, true).map_err(Error::new)?;
                crate::device::spx_config(set, domain)?;
                let bytes = image.extension_payload(Kind::SPX_KEY, set.public_key_bytes());
                let key = VerifyingKey::from_bytes(set, bytes.unwrap_or_default())?;
                (Some(PublicKey::SlhDsa(key)), domain)
            }
        };
        Ok(Request { image, classical, slh_dsa, domain, folder: Some(folder.into()) })
    }
}

fn fingerprint(image: &Image) -> String {
    hex::encode(Sha256::digest(image.bytes()))
}

fn altered(path: &Path) -> Error {
    Error::new("it has been altered, or is another request's\nRun `cairn prepare` again.")
        .in_file(path)
}
