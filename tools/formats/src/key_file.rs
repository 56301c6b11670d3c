//! Finds the key in a file, and says what form it has. A file's name plays no part.

use cairn_base::{Error, ErrorKind, ExposeSecret, OfKind, Result, Secret, bail, files, secret};
use cairn_schemes::Scheme;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{AnyRef, Decode, Reader, Tag, Tagged};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use rsa::pkcs1;

use crate::armour::{self, Block};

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
    let has_key = |text: &str| armour::blocks(text).any(|block| block.holds_key());
    files::secret_text(bytes).is_some_and(|text| has_key(&text))
        || has_private_shape(bytes)
        || form_of(bytes).is_some()
}

/// PKCS #1, #8 and #12 and SEC 1 all start with a small version number, whatever their algorithm.
fn has_private_shape(der: &[u8]) -> bool {
    let fields = AnyRef::try_from(der).ok().filter(|outer| outer.tag() == Tag::Sequence);
    fields.is_some_and(|fields| matches!(fields.value(), [2, 1, 0..=3, ..]))
}

impl KeyFile {
    /// Reads PEM or DER.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        match (form_of(bytes), files::secret_text(bytes)) {
            (Some(form), _) => Ok(Self { form, bytes: secret(bytes.to_vec()) }),
            _ if has_private_shape(bytes) => bail!(
                Key,
                "this key is damaged, or is in PKCS #12 or another form that Cairn does not read\nConvert it with `openssl pkey`."
            ),
            (None, Some(text)) => from_pem(&text),
            (None, None) => bail!(Key, "this is not a key in PEM or DER"),
        }
    }

    pub fn is_public(&self) -> bool {
        matches!(self.form, Form::SubjectPublicKeyInfo | Form::Pkcs1Public | Form::RawPublic(_))
    }
}

fn from_pem(text: &str) -> Result<KeyFile> {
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
    let (label, bytes) = (block.label, block.decode().map_err(damaged)?);
    let form = match label.to_ascii_uppercase().strip_prefix("RAW:") {
        Some(label) => raw_form(label)?,
        None if let Some(form) = form_of(bytes.expose_secret()) => form,
        None => bail!(Key, "its {label:?} block is damaged, or is not a kind that Cairn reads"),
    };
    Ok(KeyFile { form, bytes })
}

/// `None` if the bytes have none of the structures that hold a key.
fn form_of(der: &[u8]) -> Option<Form> {
    let forms = [
        (Form::Pkcs8, PrivateKeyInfoRef::try_from(der).is_ok()),
        (Form::SubjectPublicKeyInfo, SubjectPublicKeyInfoRef::try_from(der).is_ok()),
        (Form::EncryptedPkcs8, is_encrypted(der)),
        (Form::Sec1, sec1::EcPrivateKey::try_from(der).is_ok()),
        (Form::Pkcs1Private, pkcs1::RsaPrivateKeyRef::from_der(der).is_ok()),
        (
            Form::Pkcs1Public,
            <rsa::PublicKey as pkcs1::DecodeRsaPublicKey>::from_pkcs1_der(der).is_ok(),
        ),
    ];
    forms.into_iter().find_map(|(form, fits)| fits.then_some(form))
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
