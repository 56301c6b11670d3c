//! Why a signature fails. It is tried on each message that its signer may have meant.

use std::mem::offset_of;

use bytemuck::bytes_of;
use cairn_formats::device::Coded;
use cairn_formats::extension::Kind;
use cairn_formats::hjson::name_of;
use cairn_formats::{Chip, LifeCycle, PublicKey, manifest};
use cairn_schemes::{Domain, SecondKey, by_otp_config};
use rom_sys::bindings::{self as rom, manifest_t, usage_constraints_t};
use sha2::{Digest, Sha256};

use super::case::Case;

fn reversed(mut digest: [u8; 32]) -> [u8; 32] {
    digest.reverse();
    digest
}

fn constraint_value(bit: usize, word: u32) -> String {
    let is_life_cycle = bit == manifest::LIFE_CYCLE_BIT;
    match LifeCycle::find(|state| is_life_cycle && state.constraint_word() == word) {
        Some(state) => name_of(&state),
        None => format!("{word:#010x}"),
    }
}

impl Case<'_> {
    fn message(&self, constraints: usage_constraints_t) -> Option<Vec<u8>> {
        let signed = offset_of!(manifest_t, public_key)..self.manifest.signed_region_end as usize;
        Some([bytes_of(&constraints), self.image.bytes().get(signed)?].concat())
    }

    fn digest(&self, constraints: usage_constraints_t) -> Option<[u8; 32]> {
        Some(Sha256::digest(self.message(constraints)?).into())
    }

    /// The constraints as this device builds them.
    fn bound(&self) -> Option<usage_constraints_t> {
        let selector_bits = self.manifest.usage_constraints.selector_bits;
        Some(manifest::as_hashed(usage_constraints_t { selector_bits, ..self.device.identity()? }))
    }

    pub(super) fn bad_classical(&self) -> Option<String> {
        let is_rsa = manifest::major(&self.manifest) == rom::kManifestMajorRsa;
        let algorithm = if is_rsa { "RSA" } else { "ECDSA" };
        let Some(key) = PublicKey::from_manifest(&self.manifest) else {
            return Some(format!(
                "The {algorithm} key is not a valid key.\nCorrect the device's OTP."
            ));
        };
        let signature = &bytes_of(&self.manifest.signature)[..key.stored_bytes().len()];
        if manifest::is_blank(signature) {
            return Some(format!(
                "The image has no {algorithm} signature.\nSign it with `cairn sign`."
            ));
        }

        let stored = self.manifest.usage_constraints;
        let (meant, bound) = (manifest::as_hashed(stored), self.bound()?);
        Some(if key.accepts(&self.digest(meant)?, signature) {
            other_device(meant, bound)
        } else if key.accepts(&self.digest(stored)?, signature) {
            format!(
                "The {algorithm} signature covers a usage constraint that selector_bits does not select, which a device hashes as {:#x}.\n\
                 Sign the image again with `cairn sign`, which fills them in.",
                rom::kManifestFiller
            )
        } else if key.accepts(&reversed(self.digest(bound)?), signature) {
            format!(
                "The {algorithm} signature is of the digest with its bytes reversed.\n\
                 Sign again, with the digest in the order that `cairn inspect` shows."
            )
        } else if self.spx_signed_as(meant).is_some() {
            format!(
                "The {algorithm} signature is damaged, or is another image's: the SLH-DSA signature shows that the rest is intact.\n\
                 Sign the image again."
            )
        } else {
            format!(
                "The image was altered after signing: its {algorithm} signature is not of these bytes.\n\
                 Copy it again, whole, or sign the original firmware again."
            )
        })
    }

    fn spx_signature(&self) -> Option<(SecondKey<'_>, &[u8])> {
        let (scheme, _) = by_otp_config(self.spx_slot()?.config)?;
        let key = SecondKey { scheme, bytes: self.spx_key()? };
        Some((key, self.image.extension_payload(Kind::SPX_SIGNATURE, scheme.signature_bytes())?))
    }

    /// The domain in which the SLH-DSA signature holds.
    fn spx_signed_as(&self, constraints: usage_constraints_t) -> Option<Domain> {
        let (key, signature) = self.spx_signature()?;
        key.domain_of(&self.message(constraints)?, signature)
    }

    /// The domain that the device wants, and the one in which the signature holds.
    pub(super) fn spx_domains(&self) -> Option<(Domain, Option<Domain>)> {
        let wanted = match by_otp_config(self.spx_slot()?.config)?.1 {
            Domain::Prehash if self.device.chip() == Chip::EarlGreyA1 => Domain::PrehashReversed,
            provisioned => provisioned,
        };
        Some((wanted, self.spx_signed_as(self.bound()?)))
    }

    /// The classical signature held, so the message is the one that its signer meant.
    pub(super) fn bad_spx(&self) -> Option<String> {
        let (id, (wanted, signed)) = (self.spx_id()?, self.spx_domains()?);
        let again = format!("Sign again with --domain {wanted}.");
        Some(match signed {
            Some(Domain::PrehashReversed) => format!(
                "The SLH-DSA signature is of the digest with its bytes reversed, as opentitantool's --spx-hash-reversal-bug makes it for an Earl Grey A1.\n{again}"
            ),
            Some(domain) if wanted == Domain::PrehashReversed => format!(
                "The SLH-DSA signature is valid as `{domain}`, but key {id:08x} is provisioned as `prehash`, for which an Earl Grey A1 reverses the digest.\n{again}"
            ),
            Some(domain) => format!(
                "The SLH-DSA signature is valid as `{domain}`, but key {id:08x} is provisioned as `{wanted}`.\n{again}"
            ),
            None => format!(
                "The SLH-DSA signature is damaged or cut short, or is another image's: the classical signature holds.\n{again}"
            ),
        })
    }
}

fn other_device(meant: usage_constraints_t, bound: usage_constraints_t) -> String {
    let words =
        manifest::constraint_words(meant).into_iter().zip(manifest::constraint_words(bound));
    let differences = words.enumerate().filter(|(_, (meant, bound))| meant != bound).map(
        |(bit, (meant, bound))| {
            let (meant, bound) = (constraint_value(bit, meant), constraint_value(bit, bound));
            format!("{} must be {meant}, and is {bound}", manifest::constraint_name(bit))
        },
    );
    format!(
        "The signature is valid, but the image is bound to another device: {}.\n\
         Sign again with this device's values in the spec's usage_constraints.",
        differences.collect::<Vec<_>>().join("; ")
    )
}
