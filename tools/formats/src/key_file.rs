//! Finds the key in a file, and says what form it has. A file's name plays no part.

use cairn_base::{Error, ErrorKind, ExposeSecret, OfKind, Result, Secret, bail, files, secret};
use cairn_schemes::{Scheme, slh};
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{AnyRef, Decode, Reader, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use rsa::pkcs1;
use slh_dsa::PreHash;

use crate::armour::{self, Block};
use crate::foreign_key;

/// The labels of the forms that Cairn reads. A block that has one, and none of those forms, is damaged.
const LABELS: [&str; 6] = [
    "PRIVATE KEY",
    "PUBLIC KEY",
    "ENCRYPTED PRIVATE KEY",
    "EC PRIVATE KEY",
    "RSA PRIVATE KEY",
    "RSA PUBLIC KEY",
];

#[derive(Clone, Copy)]
pub enum Form {
    SubjectPublicKeyInfo,
    Pkcs8,
    EncryptedPkcs8,
    // SEC 1 and PKCS #1, which OpenSSL writes when asked for DER, and OpenTitan for RSA.
    Sec1,
    Pkcs1Private,
    Pkcs1Public,
    // OpenTitan's: the bare key, under a label that names its parameter set.
    RawPublic(&'static dyn Scheme),
    RawPrivate(&'static dyn Scheme),
}

pub struct KeyFile {
    pub form: Form,
    /// With any PEM taken off.
    pub bytes: Secret,
}

/// Whether these bytes hold a key of any sort, usable here or not.
pub fn is_key_file(bytes: &[u8]) -> bool {
    let has_key = |text: &str| {
        armour::blocks(text).any(|block| block.holds_key()) || from_bare_base64(text).is_some()
    };
    files::secret_text(bytes).is_some_and(|text| has_key(&text))
        || has_private_shape(bytes)
        || form_of(bytes).is_some()
        || foreign_key::identify(bytes).is_some_and(|container| container.may_be_private)
}

/// PKCS #1, #8 and #12 and SEC 1 all start with a small version number, whatever their algorithm.
fn has_private_shape(der: &[u8]) -> bool {
    let fields = AnyRef::try_from(der).ok().filter(|outer| outer.tag() == Tag::Sequence);
    fields.is_some_and(|fields| matches!(fields.value(), [2, 1, 0..=3, ..]))
}

impl KeyFile {
    /// Reads PEM, DER, or DER in Base64.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if let Some(form) = form_of(bytes) {
            return Ok(Self { form, bytes: secret(bytes.to_vec()) });
        }
        if bytes.is_empty() {
            bail!(Key, "this is not a key: it is empty");
        }
        let text = files::secret_text(bytes);
        let error = match text.as_ref().map(|text| from_text(text)) {
            Some(Ok(key)) => return Ok(key),
            Some(Err(error)) => error,
            None => Error::of(ErrorKind::Key, "this is not a key in PEM or DER"),
        };
        // What is wrong with a key matters more than a certificate beside it.
        let has_own_key = text.is_some_and(|text| armour::blocks(&text).any(|it| is_own(&it)));
        match foreign_key::identify(bytes) {
            Some(other) if other.may_be_private || !has_own_key => {
                bail!(Key, "this is {}, which Cairn does not read\n{}", other.name, other.advice)
            }
            _ if has_private_shape(bytes) => bail!(
                Key,
                "this is not an ECDSA, RSA or SLH-DSA key in PKCS #8, SEC 1 or PKCS #1\n`openssl pkey -in FILE -text_pub -noout` may say what it is."
            ),
            _ => Err(error),
        }
    }

    /// The pre-hash function that the key's identifier names, if it is one of HashSLH-DSA.
    pub fn prehash_function(&self) -> Option<PreHash> {
        let der = self.bytes.expose_secret().as_slice();
        slh::prehash_function_of(match self.form {
            Form::Pkcs8 => PrivateKeyInfoRef::try_from(der).ok()?.algorithm.oid,
            Form::SubjectPublicKeyInfo => {
                SubjectPublicKeyInfoRef::try_from(der).ok()?.algorithm.oid
            }
            _ => return None,
        })
    }

    pub fn is_public(&self) -> bool {
        matches!(self.form, Form::SubjectPublicKeyInfo | Form::Pkcs1Public | Form::RawPublic(_))
    }
}

fn is_own(block: &Block) -> bool {
    LABELS.iter().any(|label| block.label.eq_ignore_ascii_case(label))
}

/// As key services return public keys.
fn from_bare_base64(text: &str) -> Option<KeyFile> {
    let bytes = armour::any_base64(text)?;
    Some(KeyFile { form: form_of(bytes.expose_secret())?, bytes })
}

fn from_text(text: &str) -> Result<KeyFile> {
    if let Some(key) = from_bare_base64(text) {
        return Ok(key);
    }
    // `openssl ecparam -genkey` puts a block of parameters before its key.
    let (keys, others): (Vec<_>, Vec<_>) = armour::blocks(text).partition(Block::holds_key);
    let block = match (&keys[..], others.first()) {
        ([block], _) => block,
        ([], None) => bail!(Key, "this is not a key: it has no line BEGIN ... KEY"),
        ([], Some(other)) => bail!(Key, "this is not a key: it holds a block of {:?}", other.label),
        _ => bail!(
            Key,
            "there are {} keys in this file\nKeep each in a file of its own.",
            keys.len()
        ),
    };
    if block.has_legacy_encryption() {
        bail!(
            Key,
            "the key is encrypted in OpenSSL's traditional way, which Cairn does not read\nConvert it with `openssl pkcs8 -topk8`, which keeps it encrypted."
        );
    }
    let (label, bytes) = (block.label, block.decode().map_err(damaged));
    if let Some(label) = label.to_ascii_uppercase().strip_prefix("RAW:") {
        return Ok(KeyFile { bytes: bytes?, form: raw_form(label)? });
    }
    match bytes {
        Ok(bytes) if let Some(form) = form_of(bytes.expose_secret()) => Ok(KeyFile { form, bytes }),
        _ if !is_own(block) => bail!(Key, "its {label:?} block is not a kind that Cairn reads"),
        Ok(_) => bail!(Key, "its {label:?} block is damaged"),
        Err(error) => Err(error),
    }
}

/// `None` if the bytes have none of the structures that hold a key.
fn form_of(der: &[u8]) -> Option<Form> {
    let forms = [
        (Form::Pkcs8, PrivateKeyInfoRef::try_from(der).is_ok()),
        (Form::SubjectPublicKeyInfo, SubjectPublicKeyInfoRef::try_from(der).is_ok()),
        (Form::EncryptedPkcs8, is_encrypted(der)),
        (Form::Sec1, is_sec1(der)),
        (Form::Pkcs1Private, pkcs1::RsaPrivateKeyRef::from_der(der).is_ok()),
        (Form::Pkcs1Public, is_pkcs1_public(der)),
    ];
    forms.into_iter().find_map(|(form, fits)| fits.then_some(form))
}

/// By its first fields, for the rest differ with how it gives its curve.
fn is_sec1(der: &[u8]) -> bool {
    let fields = Vec::<AnyRef>::from_der(der).unwrap_or_default();
    matches!(&fields[..], [version, key, ..] if version.decode_as() == Ok(1u8) && key.tag() == Tag::OctetString)
}

/// An ECDSA signature is two integers as well, but its second is not the far shorter one.
fn is_pkcs1_public(der: &[u8]) -> bool {
    pkcs1::RsaPublicKeyRef::from_der(der)
        .is_ok_and(|key| key.modulus.as_bytes().len() > 2 * key.public_exponent.as_bytes().len())
}

/// Whether it is an EncryptedPrivateKeyInfo, under any scheme of encryption.
fn is_encrypted(der: &[u8]) -> bool {
    let fields = AnyRef::from_der(der).and_then(|outer| {
        outer.sequence(|fields| {
            fields.decode::<AlgorithmIdentifierRef>()?;
            fields.decode::<&OctetStringRef>()
        })
    });
    fields.is_ok()
}

/// From a label such as `SPHINCS+_SHA2_128S_SIMPLE PUBLIC KEY`.
fn raw_form(label: &str) -> Result<Form> {
    let (name, half) = label.split_once(' ').unwrap_or_default();
    let Some(scheme) = cairn_schemes::all().find(|scheme| scheme.has_label(name)) else {
        bail!(Key, "{name:?} is not a parameter set of SLH-DSA");
    };
    Ok(if half == "PUBLIC KEY" { Form::RawPublic(scheme) } else { Form::RawPrivate(scheme) })
}

/// The raw form, for a scheme with no object identifier. `half` is `PUBLIC` or `PRIVATE`.
pub fn raw_pem(scheme: &dyn Scheme, half: &str, bytes: &[u8]) -> Result<String> {
    let label = format!("RAW:{} {half} KEY", scheme.name().replace('-', "_"));
    pkcs8::der::pem::encode_string(&label, pkcs8::LineEnding::LF, bytes).of_kind(ErrorKind::Key)
}

/// The identifier that Cairn writes for a scheme, if it has one.
pub fn identifier(scheme: &dyn Scheme) -> Option<AlgorithmIdentifierRef<'static>> {
    let oid = *scheme.object_identifiers().first()?;
    Some(AlgorithmIdentifierRef { oid, parameters: None })
}

pub fn damaged(source: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::from_source(ErrorKind::Key, source).within("the key is damaged")
}
