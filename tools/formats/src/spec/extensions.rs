//! A spec's `extension_params`, which give the extensions their content.

use std::fmt;
use std::path::{Path, PathBuf};

use cairn_base::{Error, ErrorKind, Result, bail};
use rom_sys::bindings::{self as rom};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use crate::extension::{self, Extension, Kind};
use crate::hjson::{FileName, Flag, Number};
use crate::key_file::{KeyFile, is_key_file};
use crate::{ERASED, PublicKey, user_files};

const OWNER_BLOCK_BYTES: usize = 2048;
const OWNER_SIGNATURE_BYTES: usize = 8192;

/// What `extension_params` gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Payloads {
    /// All but the second signature's two, in the order given.
    pub extensions: Vec<Extension>,
    pub spx_key: Option<PublicKey>,
    pub spx_signature: Option<Vec<u8>>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

impl Payloads {
    fn read(&mut self, path: PathBuf, limit: usize, what: &str) -> Result<Vec<u8>> {
        let bytes = user_files::read(&path, limit as u64, what)?;
        // It would be published with the image.
        if KeyFile::parse(&bytes).map_or_else(|_| is_key_file(&bytes), |key| !key.is_public()) {
            return Err(Error::of(ErrorKind::Format, "this is a private key").in_file(&path));
        }
        self.files.push(path);
        Ok(bytes)
    }

    fn add(&mut self, new: Extension) -> Result<()> {
        if self.extensions.iter().any(|old| old.identifier == new.identifier) {
            bail!(Format, "the extension {} is given twice", extension::describe(new.identifier));
        }
        self.extensions.push(new);
        Ok(())
    }
}

/// An object with one key. The Hjson reader cannot read an enum from that by itself.
#[derive(Clone, Debug)]
pub(crate) struct Params(Payload);

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Payload {
    #[serde(alias = "SpxKey")]
    SpxKey { spx_key: FileName },
    #[serde(alias = "SpxSignature")]
    SpxSignature { spx_signature: FileName },
    #[serde(alias = "SecVerWrite")]
    SecverWrite { secver_write: Flag },
    #[serde(alias = "ImageType")]
    ImageType { image_type: Number },
    #[serde(alias = "IsfbErasePolicy")]
    IsfbErasePolicy { erase_allowed: Flag },
    #[serde(alias = "Isfb")]
    IntegratorSpecificFirmwareBinding {
        strike_mask: Number<[u8; 16]>,
        product_expr: Vec<ProductExpression>,
    },
    #[serde(alias = "OwnerTransferBlob")]
    OwnerTransferBlob { owner_block: FileName, detached_signature: Option<FileName> },
    #[serde(alias = "Raw")]
    Raw(Raw),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "name, identifier, signed and value in braces")]
struct Raw {
    name: Number,
    identifier: Number,
    signed: Flag,
    alignment: Option<Number>,
    value: Option<Vec<Number<u8>>>,
    file: Option<FileName>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "mask and value in braces")]
struct ProductExpression {
    mask: Number,
    value: Number,
}

impl<'de> Deserialize<'de> for Params {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct OneKey;
        impl<'de> Visitor<'de> for OneKey {
            type Value = Params;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object whose one key is a kind of extension")
            }

            fn visit_map<A: MapAccess<'de>>(
                self,
                mut map: A,
            ) -> std::result::Result<Params, A::Error> {
                let payload = Payload::deserialize(MapAccessDeserializer::new(&mut map))?;
                match map.next_key::<String>()? {
                    Some(key) => {
                        Err(de::Error::custom(format_args!("{key:?} needs an entry of its own")))
                    }
                    None => Ok(Params(payload)),
                }
            }
        }
        deserializer.deserialize_map(OneKey)
    }
}

impl Params {
    pub fn add_to(&self, payloads: &mut Payloads, folder: &Path) -> Result<()> {
        match &self.0 {
            Payload::SpxKey { spx_key } => {
                let path = folder.join(&spx_key.0);
                let key = PublicKey::load(&path)?;
                key.second().map_err(|error| error.in_file(&path))?;
                payloads.files.push(path);
                set_once(&mut payloads.spx_key, key, Kind::SPX_KEY)
            }
            Payload::SpxSignature { spx_signature } => {
                let path = folder.join(&spx_signature.0);
                let signature = payloads.read(path, rom::kSlotSizeBytes as usize, "a signature")?;
                set_once(&mut payloads.spx_signature, signature, Kind::SPX_SIGNATURE)
            }
            Payload::SecverWrite { secver_write } => {
                payloads.add(hardened(Kind::SECVER_WRITE, *secver_write))
            }
            Payload::IsfbErasePolicy { erase_allowed } => {
                payloads.add(hardened(Kind::ISFB_ERASE, *erase_allowed))
            }
            Payload::ImageType { image_type } => {
                payloads.add(Kind::IMAGE_TYPE.with_payload(&image_type.0.to_le_bytes()))
            }
            Payload::IntegratorSpecificFirmwareBinding { strike_mask, product_expr } => {
                let pairs = product_expr.iter().flat_map(|term| [term.mask.0, term.value.0]);
                let words: Vec<u32> =
                    std::iter::once(product_expr.len() as u32).chain(pairs).collect();
                payloads.add(
                    Kind::ISFB
                        .with_payload(&[&strike_mask.0[..], bytemuck::cast_slice(&words)].concat()),
                )
            }
            Payload::OwnerTransferBlob { owner_block, detached_signature } => {
                let path = folder.join(&owner_block.0);
                let mut blob = payloads.read(path.clone(), OWNER_BLOCK_BYTES, "an owner block")?;
                if blob.len() != OWNER_BLOCK_BYTES {
                    let size = blob.len();
                    let message = format!(
                        "an owner block has {OWNER_BLOCK_BYTES} bytes, and this has {size}"
                    );
                    return Err(Error::of(ErrorKind::Format, message).in_file(&path));
                }
                if let Some(FileName(name)) = detached_signature {
                    blob.extend(payloads.read(
                        folder.join(name),
                        OWNER_SIGNATURE_BYTES,
                        "a signature",
                    )?);
                    blob.resize(OWNER_BLOCK_BYTES + OWNER_SIGNATURE_BYTES, ERASED);
                }
                payloads.add(Kind::OWNER_TRANSFER.with_payload(&blob))
            }
            Payload::Raw(raw) => raw.add_to(payloads, folder),
        }
    }
}

impl Raw {
    fn add_to(&self, payloads: &mut Payloads, folder: &Path) -> Result<()> {
        let identifier = self.identifier.0;
        if [0, rom::kSpxKeyIdentifier, rom::kSpxSignatureIdentifier].contains(&identifier) {
            bail!(Format, "a raw extension cannot have the identifier {identifier:#x}");
        }
        let payload = match (&self.value, &self.file) {
            (Some(value), None) => value.iter().map(|byte| byte.0).collect(),
            (None, Some(FileName(name))) => {
                payloads.read(folder.join(name), rom::kSlotSizeBytes as usize, "an extension")?
            }
            _ => bail!(Format, "a raw extension needs one of `value` and `file`, and not both"),
        };
        let alignment = self.alignment.map_or(extension::alignment_of(identifier), |it| it.0);
        if !alignment.is_power_of_two() || alignment > rom::kSlotSizeBytes {
            bail!(Format, "alignment is {alignment}, and must be a power of two within a slot");
        }
        let extension = Kind::new("raw", identifier, self.name.0).with_payload(&payload);
        payloads.add(Extension { signed: self.signed.0, alignment, ..extension })
    }
}

fn hardened(kind: Kind, flag: Flag) -> Extension {
    kind.with_payload(&if flag.0 { rom::kHardenedTrue } else { rom::kHardenedFalse }.to_le_bytes())
}

fn set_once<T>(place: &mut Option<T>, value: T, kind: Kind) -> Result<()> {
    if place.replace(value).is_some() {
        bail!(Format, "the extension {} is given twice", kind.name);
    }
    Ok(())
}
