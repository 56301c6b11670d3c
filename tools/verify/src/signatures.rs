//! Whether images are signed by given keys. With no device, nothing here can say that one boots.

use bytemuck::bytes_of;
use cairn_base::{Result, bail};
use cairn_formats::extension::Kind;
use cairn_formats::{Flash, Image, Placed, PublicKey, Slot, manifest};
use cairn_schemes::{Domain, SecondKey};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Signatures {
    /// Whether every image is signed by a key of each kind that was given.
    pub valid: bool,
    /// That of the SLH-DSA signatures, if they hold and all have the same.
    pub domain: Option<Domain>,
    pub reason: String,
    pub warnings: Vec<String>,
    pub images: Vec<ImageSignatures>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImageSignatures {
    /// Such as "the first stage in slot A".
    pub image: String,
    pub valid: bool,
    pub domain: Option<Domain>,
    pub reason: String,
}

/// Checks each image of either stage that `flash` holds. An image's own keys are not trusted.
pub fn verify_signatures(flash: &Flash, keys: &[PublicKey]) -> Result<Signatures> {
    let placed = flash.images();
    if placed.is_empty() {
        let given = Slot::BOTH.into_iter().find(|&slot| !flash.is_erased(slot));
        given.map(|slot| Image::recognise(flash.given(slot).into())).transpose()?;
        bail!(Format, "there is no image: it is empty or erased");
    }
    let (second, classical): (Vec<_>, Vec<_>) = keys.iter().partition(|key| key.second().is_ok());
    if keys.is_empty() || placed.len() == 1 && classical.len().max(second.len()) > 1 {
        bail!(
            Usage,
            "one image is checked with one ECDSA or RSA key, one SLH-DSA key, or one of each"
        );
    }
    let keys = Keys { classical, second };
    let images: Vec<_> = placed.iter().map(|placed| keys.judge(placed)).collect();

    let mut warnings = keys.unchecked(&placed);
    if images.iter().any(|image| image.domain == Some(Domain::PrehashReversed)) {
        warnings.push(
            "the SLH-DSA signature is of the reversed digest, which only an Earl Grey A1 takes"
                .into(),
        );
    }
    let strays = flash.unrecognised_slots().into_iter();
    warnings.extend(strays.map(|slot| format!("slot {slot} holds something that is not an image")));

    let reason = match &images[..] {
        [only] => only.reason.clone(),
        _ => images
            .iter()
            .map(|it| format!("Of {}: {}", it.image, it.reason))
            .collect::<Vec<_>>()
            .join("\n"),
    };
    let domain = images[0].domain.filter(|_| images.iter().all(|it| it.domain == images[0].domain));
    Ok(Signatures {
        valid: images.iter().all(|image| image.valid),
        domain,
        reason,
        warnings,
        images,
    })
}

struct Keys<'a> {
    classical: Vec<&'a PublicKey>,
    second: Vec<&'a PublicKey>,
}

/// The error says why a signature does not hold.
type Check<T> = std::result::Result<T, String>;

impl Keys<'_> {
    fn judge(&self, placed: &Placed) -> ImageSignatures {
        let (valid, domain, reason) = match self.check(&placed.image) {
            Ok((signers, domain)) => {
                let domain_text = domain.map(|domain| format!(", in the domain `{domain}`"));
                let reason = format!(
                    "It is signed by {}{}.",
                    signers.join(" and by "),
                    domain_text.unwrap_or_default()
                );
                (true, domain, reason)
            }
            Err(reason) => (false, None, reason),
        };
        ImageSignatures { image: placed.describe(), valid, domain, reason }
    }

    fn check(&self, image: &Image) -> Check<(Vec<String>, Option<Domain>)> {
        let (size, length) = (image.bytes().len(), image.manifest().length as usize);
        if size < length {
            return Err(sentence(&manifest::cut_short(size, length)));
        }
        let (mut signers, mut domain) = (Vec::new(), None);
        if !self.classical.is_empty() {
            signers.push(self.check_classical(image)?.to_string());
        }
        if !self.second.is_empty() {
            let (key, signed_as) = self.check_second(image)?;
            signers.push(key.to_string());
            domain = Some(signed_as);
        }
        Ok((signers, domain))
    }

    fn check_classical(&self, image: &Image) -> Check<&PublicKey> {
        let manifest = image.manifest();
        if !manifest::is_signed(&manifest) {
            return Err("The image has no ECDSA or RSA signature.".into());
        }
        let own = PublicKey::from_manifest(&manifest);
        let Some(key) = self.classical.iter().find(|&&key| Some(key) == own.as_ref()) else {
            return Err(other_key("ECDSA or RSA", manifest.public_key[0], &self.classical));
        };
        let digest = image.digest().map_err(|error| sentence(&error.to_string()))?;
        match key.accepts(&digest, &bytes_of(&manifest.signature)[..key.stored_bytes().len()]) {
            true => Ok(key),
            false => Err(does_not_match(key)),
        }
    }

    fn check_second(&self, image: &Image) -> Check<(&PublicKey, Domain)> {
        let Some(id) = image.extension_payload(Kind::SPX_KEY, 4) else {
            return Err("The image has no SLH-DSA key or signature.".into());
        };
        let is_own = |key: &SecondKey| {
            image.extension_payload(Kind::SPX_KEY, key.bytes.len()) == Some(key.bytes)
        };
        let own =
            self.second.iter().find_map(|&key| Some((key, key.second().ok().filter(is_own)?)));
        let Some((key, second)) = own else {
            return Err(other_key("SLH-DSA", bytemuck::pod_read_unaligned(id), &self.second));
        };
        let Some(signature) =
            image.extension_payload(Kind::SPX_SIGNATURE, second.scheme.signature_bytes())
        else {
            return Err(
                "The image carries an SLH-DSA key, but no signature of that key's size.".into()
            );
        };
        let message = image.message().map_err(|error| sentence(&error.to_string()))?;
        match second.domain_of(&message, signature) {
            Some(Domain::None) => {
                Err("The SLH-DSA signature has no domain prefix, so it is not one of FIPS 205."
                    .into())
            }
            Some(domain) => Ok((key, domain)),
            None => Err(does_not_match(key)),
        }
    }

    fn unchecked(&self, placed: &[Placed]) -> Vec<String> {
        let has_second =
            placed.iter().any(|it| it.image.extension_payload(Kind::SPX_KEY, 0).is_some());
        let kinds = [
            ("ECDSA or RSA", self.classical.is_empty()),
            ("SLH-DSA", has_second && self.second.is_empty()),
        ];
        let unchecked = kinds.into_iter().filter(|&(_, is_unchecked)| is_unchecked);
        unchecked
            .map(|(kind, _)| {
                format!("the {kind} signature was not checked\nAdd its key with another -k.")
            })
            .collect()
    }
}

fn other_key(kind: &str, id: u32, given: &[&PublicKey]) -> String {
    let given: Vec<_> = given.iter().map(ToString::to_string).collect();
    format!("The image's {kind} key, {id:08x}, is not {}.", given.join(" or "))
}

fn does_not_match(key: &PublicKey) -> String {
    format!(
        "The signature by {key} does not match: the image was altered after signing, or the signature is damaged."
    )
}

fn sentence(message: &str) -> String {
    let (first, rest) = message.split_at(message.starts_with("the ").into());
    format!("{}{rest}.", first.to_uppercase())
}
