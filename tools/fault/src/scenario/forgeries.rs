//! The images of the built-in scenarios. None needs more than one of the owner's two keys.

use std::cell::RefCell;
use std::mem::offset_of;
use std::rc::Rc;

use cairn_forge::Holder::{Attacker, Owner};
use cairn_forge::{Classical, Device, Domain, Image, rsa_slot_words, slh, stored, words};
use cairn_model::Bignum;
use rom_sys::bindings::*;
use sha2::{Digest, Sha256};

use super::ladder;

/// Of the signature field. ECDSA leaves the rest free, and unsigned.
pub const ECDSA_WORDS: usize = 16;

pub fn bad_ecdsa() -> Image {
    Image { classical: Classical::Ecdsa(Attacker), ..Image::hybrid() }
}

pub fn bad_slh_dsa() -> Image {
    Image { spx: Some((Attacker, Domain::Pure)), ..Image::hybrid() }
}

pub fn patched(image: Image) -> Image {
    image.signed().flipped(1100, 1)
}

pub fn patched_with_new_ecdsa() -> Image {
    Image { spx: None, ..patched(Image::hybrid()) }.signed()
}

pub fn patched_with_new_slh_dsa() -> Image {
    let image = patched(Image::hybrid());
    let genuine = image.manifest.signature;
    image.signed().with(|manifest| manifest.signature = genuine)
}

pub fn late_chain() -> Image {
    let mut image = Image::hybrid().signed();
    let forged = slh(Owner).sign_with(&Domain::Pure.wrap(&image.message()), 1);
    image.spx_signature().copy_from_slice(&forged);
    image
}

fn planted(image: Image, value: &[u32]) -> Image {
    image.with(|manifest| {
        let free = manifest.signature[ECDSA_WORDS..].iter_mut();
        free.zip(value.iter().cycle()).for_each(|(word, value)| *word = *value);
    })
}

pub fn planted_digest() -> Image {
    let digest = Sha256::digest(Image::prehashed().message());
    planted(patched(Image::prehashed()), &words(&digest))
}

/// Anyone can compute what a bad signature recovers.
fn recovered_r(image: &Image) -> Vec<u32> {
    let digest = Sha256::digest(image.message()).into();
    let mut engine = Bignum::default();
    let mut write = |offset, word| engine.write(offset, word, &digest).expect("it is a register");
    for (offset, index) in (0..).step_by(4).zip(0..ECDSA_WORDS) {
        write(kBignumKey + offset, image.manifest.public_key[index]);
        write(kBignumSignature + offset, image.manifest.signature[index]);
    }
    write(offset_of!(bignum_t, COMMAND) as u32, kBignumEcdsaP256);
    let read = |index| engine.read(kBignumResult + 4 * index).expect("it is a register");
    (0..kP256Words).map(read).collect()
}

/// It is the first result that is read after the ROM checks the hash engine's checksum.
fn recovered_root(image: &Image) -> Vec<u32> {
    const RESULT: u32 = kHashBase + offset_of!(hash_t, RESULT) as u32;
    const RESULT_END: u32 = RESULT + 4 * kSpxMaxDigestWords;
    const CHECKSUM: u32 = kHashBase + offset_of!(hash_t, CHECKSUM) as u32;
    let results = Rc::new(RefCell::new(Vec::new()));
    let (sink, mut has_root) = (results.clone(), false);
    cairn_model::boot_probed(
        &image.bytes(),
        &Device::hybrid().otp(),
        move |transfer| match transfer.address {
            RESULT..RESULT_END if has_root => sink.borrow_mut().push(transfer.data),
            CHECKSUM => has_root = true,
            _ => {}
        },
    );
    results.take().first_chunk::<4>().expect("the ROM reads the root").to_vec()
}

pub fn planted_r() -> Image {
    let image = bad_ecdsa().signed();
    let r = recovered_r(&image);
    planted(image, &r)
}

/// It lines up with the key's root in the ROM's copy of OTP, for a pointer that strays from there.
pub fn planted_root() -> Image {
    let image = bad_slh_dsa().signed();
    let mut root = recovered_root(&image);
    root.rotate_right((offset_of!(otp_key_block_t, spx) + offset_of!(otp_spx_slot_t, key)) / 4 % 4);
    planted(image, &root)
}

fn with_classical_signature(image: Image, signature: &[u32]) -> Image {
    image.signed().with(|manifest| manifest.signature[..signature.len()].copy_from_slice(signature))
}

pub fn zero_digest() -> Image {
    with_classical_signature(Image::hybrid(), &Classical::Ecdsa(Owner).public_key()[..8].repeat(2))
}

pub fn short_ladder() -> Image {
    let digest = Sha256::digest(Image::hybrid().message());
    with_classical_signature(Image::hybrid(), &ladder::forge(&digest))
}

pub fn rsa_hybrid() -> Image {
    Image::looping(Classical::Rsa, Some((Owner, Domain::Pure)))
}

/// For a device that asks for no SLH-DSA, so that RSA is all there is to beat.
pub fn rsa_alone() -> Image {
    Image::looping(Classical::Rsa, None)
}

pub fn rsa_device() -> Device {
    Device::classical().with(|device| device.provision(0, Classical::Rsa))
}

/// The engine gives no result for it.
pub fn large_rsa_signature() -> Image {
    rsa_alone().with(|manifest| manifest.signature.fill(u32::MAX))
}

pub fn provisioned_with(image: &Image) -> Device {
    let key = rsa_slot_words(&image.manifest.public_key).try_into().expect("16 words");
    Device::hybrid().with(|device| device.classical[0].key = key)
}

/// The encoded message itself (RFC 8017, section 9.2).
pub fn short_exponent() -> Image {
    const DIGEST_INFO: &[u8] =
        b"\x30\x31\x30\x0d\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02\x01\x05\x00\x04\x20";
    let digest = Sha256::digest(rsa_hybrid().message());
    let encoded = [&[0, 1][..], &[0xff; 330], &[0], DIGEST_INFO, &digest].concat();
    with_classical_signature(rsa_hybrid(), &stored(&encoded, 384))
}

/// It carries a modulus one bit from the one that signs it. That stands for an attacker who has
/// found a neighbour of the owner's modulus that is easy to factor.
pub fn altered_modulus() -> Image {
    rsa_hybrid().with(|manifest| manifest.public_key[10] ^= 1)
}

pub fn filled_with(mut image: Image, word: u32) -> Image {
    let code_bytes = (image.manifest.code_end - image.manifest.code_start) as usize;
    image.body[..code_bytes].copy_from_slice(&word.to_le_bytes().repeat(code_bytes / 4));
    let image = image.with(|manifest| {
        manifest.public_key[ECDSA_WORDS..].fill(word);
        (manifest.version_major, manifest.version_minor) = (word, word);
        (manifest.security_version, manifest.max_key_version) = (word, word);
        (manifest.timestamp, manifest.binding_value) = ([word; _], [word; _]);
        manifest.extensions[2..].iter_mut().for_each(|unused| unused.identifier = word);
    });
    // The stored constraints are not what is hashed.
    planted(image.signed(), &[word]).with(|manifest| {
        manifest.usage_constraints = bytemuck::cast([word; 12]);
        manifest.usage_constraints.selector_bits = 0;
    })
}

/// The owner's release, whose SLH-DSA key is now revoked, signed again with the stolen current key.
/// That key is planted in unsigned flash, one bit from the offset of the one that the image names.
pub fn withdrawn_release() -> (Device, Image) {
    let current = slh(Attacker).public_key();
    let device = Device::hybrid().with(|device| {
        device.provision_spx_key(1, &current, device.spx[0].config);
        device.states.spx[0] = kKeyStateRevoked;
    });
    let mut image = bad_slh_dsa().signed();
    let planted = image.manifest.extensions[kSpxKeySlot as usize].offset ^ 0x4000;
    image.body.resize((planted - kManifestSizeBytes) as usize, 0xff);
    image.body.extend(bytemuck::bytes_of(&[kSpxKeyIdentifier, kSpxKeyName]));
    image.body.extend(current);
    (device, image)
}
