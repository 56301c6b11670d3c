//! Key pairs as a token's objects: reading the public half, and making new ones.

use cairn_base::{ErrorKind, OfKind, Result, bail};
use cairn_formats::{Algorithm, PublicKey, algorithm, public_key};
use cryptoki::mechanism::Mechanism;
use cryptoki::object::SlhDsaParameterSetType as TokenSet;
use cryptoki::object::{Attribute, AttributeType, KeyType, ObjectClass, ObjectHandle};
use pkcs8::ObjectIdentifier;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{Decode, Encode};
use rsa::BoxedUint;
use slh_dsa::VerifyingKey;

use crate::slh::SETS;
use crate::token::{Token, failure};

impl Token {
    pub fn read_public(&self, key: ObjectHandle) -> Result<PublicKey> {
        match self.key_type(key)? {
            KeyType::EC => {
                let Ok(curve) =
                    ObjectIdentifier::from_der(&self.bytes(key, AttributeType::EcParams)?)
                else {
                    bail!(Token, "this key does not name its curve, which must be P-256");
                };
                algorithm::check_curve(curve)?;
                // The standard wraps the point in an OCTET STRING, and some tokens do not.
                let point = self.bytes(key, AttributeType::EcPoint)?;
                let parse = p256::ecdsa::VerifyingKey::from_sec1_bytes;
                let wrapped = <&OctetStringRef>::from_der(&point).ok();
                let key = wrapped.and_then(|inner| parse(inner.as_bytes()).ok());
                match key.or_else(|| parse(&point).ok()) {
                    Some(key) => Ok(PublicKey::EcdsaP256(key)),
                    None => bail!(Token, "the token's public key is not a point of P-256"),
                }
            }
            KeyType::RSA => {
                let n = self.bytes(key, AttributeType::Modulus)?;
                let e = self.bytes(key, AttributeType::PublicExponent)?;
                public_key::check_rsa(&n, &e)?;
                let [n, e] = [n, e].map(|bytes| BoxedUint::from_be_slice_vartime(&bytes));
                rsa::PublicKey::new(n, e).map(PublicKey::Rsa3072).of_kind(ErrorKind::Token)
            }
            KeyType::SLH_DSA => {
                let theirs = match self.attribute(key, AttributeType::ParameterSet)? {
                    Some(Attribute::ParameterSet(set)) => Some(TokenSet::from(set)),
                    _ => None,
                };
                let Some(&(set, _)) = SETS.iter().find(|(_, known)| Some(*known) == theirs) else {
                    bail!(Token, "this SLH-DSA key's parameter set is not one of FIPS 205");
                };
                let bytes = self.bytes(key, AttributeType::Value)?;
                Ok(PublicKey::SlhDsa(VerifyingKey::from_bytes(set, &bytes)?))
            }
            other => {
                bail!(Token, "this key's type is {other}, not ECDSA P-256, RSA-3072 or SLH-DSA")
            }
        }
    }

    pub fn key_type(&self, key: ObjectHandle) -> Result<KeyType> {
        match self.attribute(key, AttributeType::KeyType)? {
            Some(Attribute::KeyType(key_type)) => Ok(key_type),
            _ => bail!(Token, "the token does not say what type this key is"),
        }
    }

    /// Makes a pair under the URI's label. Its private half can only sign, and never leaves.
    pub fn generate(&self, algorithm: Algorithm) -> Result<PublicKey> {
        let mut names = self.names();
        if self.uri.get("object").is_none() {
            bail!(Token, "a new key needs a label\nAdd object=LABEL to the URI.");
        }
        for class in [ObjectClass::PRIVATE_KEY, ObjectClass::PUBLIC_KEY] {
            for name in &names {
                if !self.find(class, std::slice::from_ref(name))?.is_empty() {
                    bail!(
                        Token,
                        "a key with this label or id already exists, and keygen replaces nothing"
                    );
                }
            }
        }
        if self.uri.get("id").is_none() {
            let mut id = vec![0; 16];
            getrandom::fill(&mut id).of_kind(ErrorKind::Token)?;
            names.push(Attribute::Id(id));
        }

        use Attribute::*;
        let (mechanism, shape) = match algorithm {
            Algorithm::EcdsaP256 => (
                Mechanism::EccKeyPairGen,
                vec![EcParams(algorithm::P256_OID.to_der().of_kind(ErrorKind::Token)?)],
            ),
            Algorithm::Rsa3072 => {
                let bits = ModulusBits((8 * public_key::RSA_BYTES as std::ffi::c_ulong).into());
                let exponent = PublicExponent(public_key::RSA_EXPONENT.to_be_bytes()[1..].into());
                (Mechanism::RsaPkcsKeyPairGen, vec![bits, exponent])
            }
            _ => match SETS.iter().find(|(set, _)| Algorithm::SlhDsa(*set) == algorithm) {
                Some(&(_, set)) => (Mechanism::SlhDsaKeyPairGen, vec![ParameterSet(set.into())]),
                None => bail!(Token, "PKCS #11 has no name for {algorithm}"),
            },
        };
        let public = [&names[..], &shape, &[Token(true), Private(false), Verify(true)]].concat();
        let secret = [Token(true), Private(true), Sensitive(true), Extractable(false)];
        let uses = [Sign(true), Decrypt(false), Unwrap(false), Derive(false)];
        let private = [&names[..], &secret, &uses].concat();
        let pair = self.session.generate_key_pair(&mechanism, &public, &private);
        self.read_public(pair.map_err(|error| failure(&mechanism, error))?.0)
    }
}
