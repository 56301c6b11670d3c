//! Why the key that an image carries is of no use on a device.

use bytemuck::cast_slice;
use cairn_formats::device::{Coded, rsa_slot_words, spx_slot_words};
use cairn_formats::extension::Kind;
use cairn_formats::hjson::name_of;
use cairn_formats::{Algorithm, Chip, KeyState, KeyType, LifeCycle, manifest};
use cairn_schemes::by_otp_config;
use rom_sys::bindings::{self as rom, otp_spx_slot_t};

use super::case::Case;

/// OTP holds a longer second key as its hash.
const SLOT_BYTES: usize = 4 * rom::kOtpSpxKeyWords as usize;

/// A key slot of either kind.
struct Stored {
    key: Vec<u32>,
    key_type: u32,
    state: u32,
    /// It holds only a hash, and so not the key's id.
    is_hash: bool,
}

impl Case<'_> {
    fn classical_slots(&self) -> Vec<Stored> {
        let (block, states) = self.device.keys();
        let slots = block.classical.iter().zip(states.classical);
        slots
            .map(|(slot, state)| Stored {
                key: slot.key.into(),
                key_type: slot.type_,
                state,
                is_hash: false,
            })
            .collect()
    }

    fn spx_slots(&self) -> Vec<Stored> {
        let (block, states) = self.device.keys();
        let slots = block.spx.iter().zip(states.spx);
        let is_long = |config| {
            by_otp_config(config).is_some_and(|(scheme, _)| scheme.public_key_bytes() > SLOT_BYTES)
        };
        slots
            .map(|(slot, state)| Stored {
                key: slot.key.into(),
                key_type: slot.type_,
                state,
                is_hash: is_long(slot.config),
            })
            .collect()
    }

    /// The image does not say how long its key is. That is the length at which OTP has it, or else
    /// the shortest.
    pub(super) fn spx_key(&self) -> Option<&[u8]> {
        let carried = |bytes| self.image.extension_payload(Kind::SPX_KEY, bytes);
        let stored = |slot: &otp_spx_slot_t| {
            let key = carried(by_otp_config(slot.config)?.0.public_key_bytes())?;
            (spx_slot_words(key) == slot.key).then_some(key)
        };
        let shortest = || carried(SLOT_BYTES);
        self.device.keys().0.spx.iter().find_map(stored).or_else(shortest)
    }

    fn spx_name(&self) -> Option<[u32; rom::kOtpSpxKeyWords as usize]> {
        self.spx_key().map(spx_slot_words)
    }

    /// As `cairn inspect` shows it, which for a long key is not a word of its slot.
    pub(super) fn spx_id(&self) -> Option<u32> {
        self.spx_key()?.first_chunk().copied().map(u32::from_le_bytes)
    }

    /// The last provisioned slot with the image's SLH-DSA key.
    pub(super) fn spx_slot(&self) -> Option<otp_spx_slot_t> {
        let ((block, states), key) = (self.device.keys(), self.spx_name()?);
        let mut slots = block.spx.into_iter().zip(states.spx);
        let found =
            slots.rfind(|(slot, state)| slot.key == key && *state == rom::kKeyStateProvisioned);
        found.map(|(slot, _)| slot)
    }

    pub(super) fn unusable_classical_key(&self) -> Option<String> {
        let field = &self.manifest.public_key;
        let (algorithm, key) = match manifest::major(&self.manifest) {
            rom::kManifestMajorRsa => ("RSA", &rsa_slot_words(cast_slice(field))[..]),
            _ => ("ECDSA", &field[..2 * rom::kP256Words as usize]),
        };
        self.unusable(algorithm, key[0], key, &self.classical_slots())
    }

    pub(super) fn unusable_spx_key(&self) -> Option<String> {
        self.unusable("SLH-DSA", self.spx_id()?, &self.spx_name()?, &self.spx_slots())
    }

    fn unusable(&self, algorithm: &str, id: u32, key: &[u32], slots: &[Stored]) -> Option<String> {
        let name = format!("The {algorithm} key {id:08x}");
        let Some(slot) = slots.iter().find(|slot| slot.key == key) else {
            return Some(absent(&name, id, slots, self.holder()));
        };
        Some(match KeyState::from_word(slot.state) {
            Some(KeyState::Revoked) => format!(
                "{name} is revoked on this {}.\nSign again with a key that is still provisioned.",
                self.holder()
            ),
            Some(KeyState::Provisioned) => {
                let key_type = KeyType::from_word(slot.key_type)?;
                let needed = match self.device.life_cycle()? {
                    LifeCycle::Dev => "a dev or prod key",
                    _ => "a prod key",
                };
                format!(
                    "{name} is a {} key, and the device's life cycle is {}.\nSign again with {needed}.",
                    name_of(&key_type),
                    name_of(&self.device.life_cycle()?)
                )
            }
            _ => format!(
                "{name} is in OTP, but its state is {:#x}, not provisioned.\nProvision it, or sign with another key.",
                slot.state
            ),
        })
    }

    pub(super) fn unknown_spx_config(&self) -> Option<String> {
        let slot = self.spx_slot()?;
        if let Some((scheme, _)) = by_otp_config(slot.config) {
            let remedy = match self.device.chip() {
                Chip::CairnSha256 => "a 128-bit SHA2 set, such as slh-dsa-sha2-128s",
                _ => "slh-dsa-sha2-128s",
            };
            return Some(format!(
                "The SLH-DSA key {:08x} is provisioned as {}, which the chip {} does not verify.\n\
                 Sign with a key of {remedy}.",
                self.spx_id()?,
                Algorithm::of_scheme(scheme),
                name_of(&self.device.chip())
            ));
        }
        Some(format!(
            "The SLH-DSA key {:08x} has the config word {:#010x}, which names no parameter set of this ROM.\n\
             Sign with a key that is provisioned as slh-dsa-sha2-128s.",
            slot.key[0], slot.config
        ))
    }

    /// The three words on which the ROM traps, in the order that it meets them.
    pub(super) fn unknown_word(&self) -> Option<String> {
        if self.device.life_cycle().is_none() {
            let raw = self.device.word(rom::kOtpLifeCycle);
            return Some(format!(
                "The device's life-cycle state, {raw:#010x}, is not one that boots."
            ));
        }
        let named = [
            (Some(self.manifest.public_key[0]), self.classical_slots()),
            (self.spx_name().map(|key| key[0]), self.spx_slots()),
        ];
        let odd = named
            .iter()
            .flat_map(|(id, slots)| slots.iter().filter(|slot| Some(slot.key[0]) == *id))
            .find(|slot| {
                slot.state == rom::kKeyStateProvisioned
                    && KeyType::from_word(slot.key_type).is_none()
            });
        Some(match odd {
            Some(Stored { key, key_type, .. }) => format!(
                "Key {:08x} has the type {key_type:#010x}, which is not test, dev or prod.\nCorrect the device's OTP.",
                key[0]
            ),
            None => format!(
                "The signatures hold, but address_translation is {:#x}, and must be {:#x} (on) or {:#x} (off).\n\
                 Correct it in the spec, and sign again.",
                self.manifest.address_translation,
                rom::kHardenedTrue,
                rom::kHardenedFalse
            ),
        })
    }
}

fn absent(name: &str, id: u32, slots: &[Stored], holder: &str) -> String {
    let provisioned = slots.iter().filter(|slot| slot.state == rom::kKeyStateProvisioned);
    if provisioned.clone().any(|slot| slot.key[0] == id && !slot.is_hash) {
        return format!(
            "{name} has the id of one of the {holder}'s keys, but is not that key: the image was altered after signing.\n\
             Sign the original firmware again."
        );
    }
    let describe = |slot: &Stored| match slot.is_hash {
        true => format!("a key whose SHA-256 starts {:08x}", slot.key[0].swap_bytes()),
        false => format!("{:08x}", slot.key[0]),
    };
    let ids: Vec<String> = provisioned.map(describe).collect();
    if ids.is_empty() {
        return format!(
            "{name} is not on this {holder}, which has no key of its kind.\nAdd it to the {holder}'s keys."
        );
    }
    format!(
        "{name} is not on this {holder}, which has {}.\nSign again with one of the {holder}'s keys, or add this one to them.",
        ids.join(", ")
    )
}
