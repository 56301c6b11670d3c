//! Images for the sets that take other paths through the ROM and the engine than SHA2-128s does.

use cairn_forge::Holder::{Attacker, Owner};
use cairn_forge::{Classical, Device, Domain, Image, ParameterSet, slh_of};

const CODE_BYTES: usize = 256;

pub fn genuine(set: ParameterSet, domain: Domain) -> Image {
    Image::of_set(set, domain, CODE_BYTES).signed_as(set)
}

/// It names the owner's SLH-DSA key, and is signed by another.
pub fn misnamed(set: ParameterSet) -> Image {
    let image = Image::of_set(set, Domain::Pure, CODE_BYTES);
    Image { spx: Some((Attacker, Domain::Pure)), ..image }.signed_as(set)
}

pub fn late_chain_of(set: ParameterSet) -> Image {
    let mut image = genuine(set, Domain::Pure);
    let forged = slh_of(set, Owner).sign_with(&Domain::Pure.wrap(&image.message()), 1);
    image.spx_signature().copy_from_slice(&forged);
    image
}

/// Only the SLH-DSA set's own pre-hash can tell.
pub fn patched_under_new_ecdsa(set: ParameterSet) -> Image {
    Image { spx: None, ..genuine(set, Domain::Prehash).flipped(1100, 1) }.signed()
}

fn attackers(set: ParameterSet) -> Image {
    let code = &genuine(set, Domain::Pure).body[..CODE_BYTES];
    Image::new_of(set, code, Classical::Ecdsa(Owner), Some((Attacker, Domain::Pure)))
}

fn trusting(set: ParameterSet, key: &[u8]) -> Device {
    Device::of_set(set, Domain::Pure)
        .with(|device| device.provision_spx_key(0, key, device.spx[0].config))
}

/// The provisioned hash is one bit from that of the attacker's key, in its last word.
pub fn own_long_key(set: ParameterSet) -> (Device, Image) {
    let device = trusting(set, &slh_of(set, Attacker).public_key());
    (device.with(|device| device.spx[0].key[7] ^= 1), attackers(set).signed_as(set))
}

/// It carries the provisioned key, which is one bit from the one that signs it.
pub fn altered_long_key(set: ParameterSet) -> (Device, Image) {
    let image = attackers(set);
    let key_end = image.manifest.signed_region_end as usize;
    let image = image.flipped(key_end - 1, 1).signed_as(set);
    (trusting(set, &image.bytes()[key_end - set.public_key_bytes()..key_end]), image)
}
