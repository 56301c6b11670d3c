//! Why the key that an image carries is of no use on a device.

use bytemuck::cast_slice;
use rom_sys::bindings::{self as rom, otp_spx_slot_t};

use super::Case;
use crate::device::{Coded, rsa_slot_words};
use crate::extension::Kind;
use crate::hjson::name_of;
use crate::{KeyState, KeyType, LifeCycle, manifest};

/// A key slot of either kind.
struct Stored {
    key: Vec<u32>,
    key_type: u32,
    state: u32,
}

impl Case<'_> {
    fn classical_slots(&self) -> Vec<Stored> {
        let (block, states) = self.device.keys();
        let slots = block.classical.iter().zip(states.classical);
        slots
            .map(|(slot, state)| Stored { key: slot.key.into(), key_type: slot.type_, state })
            .collect()
    }

    fn spx_slots(&self) -> Vec<Stored> {
        let (block, states) = self.device.keys();
        let slots = block.spx.iter().zip(states.spx);
        slots
            .map(|(slot, state)| Stored { key: slot.key.into(), key_type: slot.type_, state })
            .collect()
    }

    pub(super) fn spx_key(&self) -> Option<[u32; rom::kOtpSpxKeyWords as usize]> {
        let bytes = 4 * rom::kOtpSpxKeyWords as usize;
        self.image.extension_payload(Kind::SPX_KEY, bytes).map(bytemuck::pod_read_unaligned)
    }

    /// The last provisioned slot with the image's SLH-DSA key.
    pub(super) fn spx_slot(&self) -> Option<otp_spx_slot_t> {
        let ((block, states), key) = (self.device.keys(), self.spx_key()?);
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
        self.unusable(algorithm, key, &self.classical_slots())
    }

    pub(super) fn unusable_spx_key(&self) -> Option<String> {
        self.unusable("SLH-DSA", &self.spx_key()?, &self.spx_slots())
    }

    fn unusable(&self, algorithm: &str, key: &[u32], slots: &[Stored]) -> Option<String> {
        let name = format!("The {algorithm} key {:08x}", key[0]);
        let Some(slot) = slots.iter().find(|slot| slot.key == key) else {
            return Some(absent(&name, key[0], slots));
        };
        Some(match KeyState::from_word(slot.state) {
            Some(KeyState::Revoked) => format!(
                "{name} is revoked on this device.\nSign again with a key that is still provisioned."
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
            (self.spx_key().map(|key| key[0]), self.spx_slots()),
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

fn absent(name: &str, id: u32, slots: &[Stored]) -> String {
    let provisioned = slots.iter().filter(|slot| slot.state == rom::kKeyStateProvisioned);
    let ids: Vec<u32> = provisioned.map(|slot| slot.key[0]).collect();
    if ids.contains(&id) {
        return format!(
            "{name} has the id of one of the device's keys, but is not that key: the image was altered after signing.\n\
             Sign the original firmware again."
        );
    }
    if ids.is_empty() {
        return format!(
            "{name} is not on this device, which has no key of its kind.\nAdd it to the device's keys."
        );
    }
    let ids: Vec<String> = ids.iter().map(|id| format!("{id:08x}")).collect();
    format!(
        "{name} is not on this device, which has {}.\nSign again with one of the device's keys, or add this one to them.",
        ids.join(", ")
    )
}
