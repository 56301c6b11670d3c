//! Finds the public key that goes with a private key object. Tokens keep it in many places, or none.

use cairn_base::{ExposeSecret, Result, bail};
use cairn_formats::{PublicKey, foreign_key};
use cryptoki::object::{Attribute, AttributeType, KeyType, ObjectClass, ObjectHandle};

use crate::login::Login;
use crate::token::Token;

impl Token {
    /// A wrong answer makes no bad signature, for each is verified under it.
    pub fn public_half(&self, private: ObjectHandle, login: Login) -> Result<PublicKey> {
        let key_type = self.key_type(private)?;
        if let Some(key) = given_by_user(key_type, login)? {
            return Ok(key);
        }
        let shows = |kind| self.bytes(private, kind).map(|bytes| !bytes.is_empty());
        if key_type == KeyType::RSA && shows(AttributeType::PublicExponent)? {
            return self.read_public(private);
        }
        let of_type = [Attribute::KeyType(key_type)];
        if let [public] = self.companions(private, ObjectClass::PUBLIC_KEY, &of_type)?[..] {
            return self.read_public(public);
        }
        if shows(AttributeType::PublicKeyInfo)? {
            return PublicKey::from_bytes(&self.bytes(private, AttributeType::PublicKeyInfo)?);
        }
        if key_type == KeyType::EC && shows(AttributeType::EcPoint)? {
            return self.read_public(private);
        }
        let mut certified = Vec::new();
        for certificate in self.companions(private, ObjectClass::CERTIFICATE, &[])? {
            let der = self.bytes(certificate, AttributeType::Value)?;
            certified.extend(foreign_key::key_of_certificate(&der));
        }
        // A renewed certificate has the same key.
        certified.dedup();
        let [info] = &certified[..] else {
            bail!(
                Token,
                "the token has no public key or certificate, or has several, with this key's id\nGive the public half by --token-public-key, or import it under the same id."
            );
        };
        PublicKey::from_bytes(info)
    }

    /// By convention the objects of one key share an id. Some tools give them only a label.
    fn companions(
        &self,
        private: ObjectHandle,
        class: ObjectClass,
        template: &[Attribute],
    ) -> Result<Vec<ObjectHandle>> {
        let find = |names: &[Attribute]| self.find(class, &[names, template].concat());
        let id = self.bytes(private, AttributeType::Id)?;
        let label = Attribute::Label(self.bytes(private, AttributeType::Label)?);
        if id.is_empty() {
            return find(&[label]);
        }
        let with_both = find(&[Attribute::Id(id.clone()), label])?;
        if with_both.is_empty() { find(&[Attribute::Id(id)]) } else { Ok(with_both) }
    }
}

/// The keys of an image differ in type, so that tells which file is whose.
fn given_by_user(key_type: KeyType, login: Login) -> Result<Option<PublicKey>> {
    for path in login.public_keys {
        let content = login.reader.read(path, "a key");
        let key = content.and_then(|content| PublicKey::from_bytes(content.expose_secret()));
        let key = key.map_err(|error| error.in_file(path))?;
        if matches!(
            (&key, key_type),
            (PublicKey::EcdsaP256(_), KeyType::EC)
                | (PublicKey::Rsa3072(_), KeyType::RSA)
                | (PublicKey::SlhDsa(_), KeyType::SLH_DSA)
        ) {
            return Ok(Some(key));
        }
    }
    Ok(None)
}
