//! Images with any value in any field, validly signed. The signer would refuse to make most of them.

use bytemuck::{Zeroable, bytes_of, cast_slice, pod_read_unaligned};
use rom_sys::bindings::*;
use sha2::{Digest, Sha256, Sha512};
use slh_dsa::{HashFamily, ParameterSet};

use crate::keys::{Classical, Holder, slh_of};
use crate::slh_hash::shake256;

pub const SLOT_BYTES: usize = kSlotSizeBytes as usize;

/// `j .`, twice.
const ENDLESS_LOOP: [u8; 4] = [0x01, 0xa0, 0x01, 0xa0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Pure,
    Prehash,
    /// What an early OpenTitan ROM did with a pre-hashed key.
    ReversedPrehash,
}

impl Domain {
    /// FIPS 205's M′ for a 128-bit set, with an empty context.
    pub fn wrap(self, message: &[u8]) -> Vec<u8> {
        self.wrap_for(ParameterSet::SHA2_128S, message)
    }

    pub fn wrap_for(self, set: ParameterSet, message: &[u8]) -> Vec<u8> {
        const PREHASH_PREFIX: &[u8] = b"\x01\x00\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02";
        if self == Self::Pure {
            return [&[0, 0], message].concat();
        }
        let (oid_end, mut digest) = match (set.node_bytes(), set.family()) {
            (16, _) => (0x01, Sha256::digest(message).to_vec()),
            (_, HashFamily::Shake) => (0x0c, shake256(&[message]).to_vec()),
            _ => (0x03, Sha512::digest(message).to_vec()),
        };
        if self == Self::ReversedPrehash {
            digest.reverse();
        }
        [PREHASH_PREFIX, &[oid_end], &digest].concat()
    }
}

/// A signature that was really made, and of what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signed {
    pub key: Vec<u8>,
    pub message: Vec<u8>,
    pub signature: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Image {
    pub manifest: manifest_t,
    /// Everything after the manifest.
    pub body: Vec<u8>,
    pub classical: Classical,
    pub spx: Option<(Holder, Domain)>,
    /// Where in `body` the SLH-DSA signature goes, whatever the manifest comes to say.
    pub spx_signature_at: usize,
    pub signatures_made: Vec<Signed>,
}

impl Image {
    /// Well formed, and not yet signed. Where no set is named, it is SHA2-128s.
    pub fn new(code: &[u8], classical: Classical, spx: Option<(Holder, Domain)>) -> Self {
        Self::new_of(ParameterSet::SHA2_128S, code, classical, spx)
    }

    /// To be signed by [`Self::signed_as`], with the same set.
    pub fn new_of(
        set: ParameterSet,
        code: &[u8],
        classical: Classical,
        spx: Option<(Holder, Domain)>,
    ) -> Self {
        let mut manifest = manifest_t::zeroed();
        let mut body = code.to_vec();
        body.resize(code.len().next_multiple_of(4), 0);
        let offset = |body: &[u8]| kManifestSizeBytes + body.len() as u32;

        manifest.signature.fill(kManifestFiller);
        manifest.usage_constraints = bytemuck::cast([kManifestFiller; 12]);
        manifest.usage_constraints.selector_bits = 0;
        manifest.public_key.fill(kManifestFiller);
        let key = classical.public_key();
        manifest.public_key[..key.len()].copy_from_slice(&key);
        manifest.address_translation = kHardenedFalse;
        manifest.identifier = kIdentifierRomExt;
        manifest.manifest_version = classical.manifest_major() << 16 | kManifestMinor;
        (manifest.code_start, manifest.entry_point) = (kManifestSizeBytes, kManifestSizeBytes);
        (manifest.code_end, manifest.signed_region_end) = (offset(&body), offset(&body));

        if let Some((holder, _)) = spx {
            let entry = |identifier, offset| extension_entry_t { identifier, offset };
            manifest.extensions[0] = entry(kSpxKeyIdentifier, offset(&body));
            body.extend(bytes_of(&[kSpxKeyIdentifier, kSpxKeyName]));
            body.extend(slh_of(set, holder).public_key());
            manifest.signed_region_end = offset(&body);
            manifest.extensions[1] = entry(kSpxSignatureIdentifier, offset(&body));
            body.extend(bytes_of(&[kSpxSignatureIdentifier, kSpxSignatureName]));
        }
        let spx_signature_at = body.len();
        body.resize(body.len() + spx.map_or(0, |_| set.signature_bytes()), 0xff);
        manifest.length = offset(&body);
        Self { manifest, body, classical, spx, spx_signature_at, signatures_made: Vec::new() }
    }

    /// Around 256 bytes of code in which every address is an endless loop.
    pub fn looping(classical: Classical, spx: Option<(Holder, Domain)>) -> Self {
        Self::new(&ENDLESS_LOOP.repeat(64), classical, spx)
    }

    pub fn hybrid() -> Self {
        Self::looping(Classical::Ecdsa(Holder::Owner), Some((Holder::Owner, Domain::Pure)))
    }

    /// A hybrid image with `code_bytes` of endless loops, for [`crate::Device::of_set`].
    pub fn of_set(set: ParameterSet, domain: Domain, code_bytes: usize) -> Self {
        let code = ENDLESS_LOOP.repeat(code_bytes / 4);
        Self::new_of(set, &code, Classical::Ecdsa(Holder::Owner), Some((Holder::Owner, domain)))
    }

    pub fn prehashed() -> Self {
        Self { spx: Some((Holder::Owner, Domain::Prehash)), ..Self::hybrid() }
    }

    pub fn classical() -> Self {
        Self::looping(Classical::Ecdsa(Holder::Owner), None)
    }

    pub fn with(mut self, change: impl FnOnce(&mut manifest_t)) -> Self {
        change(&mut self.manifest);
        self
    }

    /// Sets `manifest_base_address`. In an RSA image, that word is part of the key.
    pub fn based_at(self, address: u32) -> Self {
        self.with(|manifest| manifest.public_key[95] = address)
    }

    pub fn bytes(&self) -> Vec<u8> {
        [bytes_of(&self.manifest), &self.body].concat()
    }

    /// The signed region as stored, out to erased flash if the manifest says so.
    pub fn message(&self) -> Vec<u8> {
        let mut bytes = self.bytes();
        bytes.resize((self.manifest.signed_region_end as usize).clamp(384, SLOT_BYTES), 0xff);
        bytes.split_off(384)
    }

    pub fn spx_signature(&mut self) -> &mut [u8] {
        &mut self.body[self.spx_signature_at..]
    }

    pub fn signed(self) -> Self {
        self.signed_as(ParameterSet::SHA2_128S)
    }

    pub fn signed_as(mut self, set: ParameterSet) -> Self {
        if let Some((holder, domain)) = self.spx {
            let message = domain.wrap_for(set, &self.message());
            let signature = slh_of(set, holder).sign(&message);
            self.spx_signature().copy_from_slice(&signature);
            let key = slh_of(set, holder).public_key();
            self.signatures_made.push(Signed { key, message, signature });
        }
        let message = self.message();
        let words = self.classical.sign(&message);
        self.manifest.signature[..words.len()].copy_from_slice(&words);
        let key = cast_slice(&self.classical.public_key()).to_vec();
        self.signatures_made.push(Signed { key, message, signature: cast_slice(&words).to_vec() });
        self
    }

    pub fn flipped(mut self, offset: usize, bits: u8) -> Self {
        let mut bytes = self.bytes();
        bytes[offset] ^= bits;
        self.body = bytes.split_off(size_of::<manifest_t>());
        self.manifest = pod_read_unaligned(&bytes);
        self
    }
}

/// The start of a flash with these images in its slots. The rest is erased.
pub fn flash(a: Option<&Image>, b: Option<&Image>) -> Vec<u8> {
    let mut flash = a.map(Image::bytes).unwrap_or_default();
    if let Some(b) = b {
        flash.resize(SLOT_BYTES, 0xff);
        flash.extend(b.bytes());
    }
    flash
}
