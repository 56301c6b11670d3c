//! What it takes to turn one OTP into another. A fuse goes from 0 to 1, and never back.

use std::fmt;
use std::mem::offset_of;
use std::ops::Range;

use rom_sys::bindings::{self as rom, otp_key_block_t, otp_key_states_t};
use serde::{Serialize, Serializer};

use super::Device;
use super::earl_grey::{self, ImmutableSection};
use crate::summary::word;

const WORD_BYTES: usize = 4;
const KEY_BLOCK: Range<u32> =
    rom::kOtpKeyBlock..rom::kOtpKeyBlock + size_of::<otp_key_block_t>() as u32;
const KEY_STATES: Range<u32> =
    rom::kOtpKeyStates..rom::kOtpKeyStates + size_of::<otp_key_states_t>() as u32;

/// One word of OTP that differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FuseChange {
    pub item: String,
    #[serde(serialize_with = "as_word")]
    pub address: u32,
    #[serde(serialize_with = "as_word")]
    pub old: u32,
    #[serde(serialize_with = "as_word")]
    pub new: u32,
    /// The fuses to burn.
    #[serde(serialize_with = "as_word")]
    pub sets: u32,
    /// Those that are burnt, and would have to be whole again.
    #[serde(serialize_with = "as_word")]
    pub clears: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FusePlan {
    /// Whether no change clears a fuse.
    pub burnable: bool,
    pub changes: Vec<FuseChange>,
    /// What can be done in place of a change that cannot be burnt.
    pub advice: Vec<String>,
    pub warnings: Vec<String>,
}

impl Device {
    /// The fuses that make `old` into this device.
    pub fn fuses_from(&self, old: &Self) -> FusePlan {
        let changes = (0..rom::kOtpSizeBytes).step_by(WORD_BYTES).filter_map(|address| {
            let (old, new) = (old.word(address), self.word(address));
            let (sets, clears) = (new & !old, old & !new);
            (old != new).then(|| FuseChange {
                item: item_at(address),
                address,
                old,
                new,
                sets,
                clears,
            })
        });
        let changes: Vec<_> = changes.collect();
        let clearing = || changes.iter().filter(|change| change.clears != 0);
        let mut advice: Vec<_> = clearing().filter_map(FuseChange::advice).collect();
        advice.dedup();

        // OpenTitan chose the words of a key's states so that their check bits only gain ones too.
        let is_rewrite =
            |change: &&FuseChange| change.old != 0 && !KEY_STATES.contains(&change.address);
        let rewrite = changes.iter().find(is_rewrite).filter(|_| self.chip().is_earl_grey());
        let warnings = rewrite.map(|change| {
            format!(
                "{} is already written, and an Earl Grey's OTP has check bits on each word, which a second write is likely to break\nOnly a key's state is made to be written twice.",
                change.item
            )
        });
        let burnable = clearing().next().is_none();
        FusePlan { burnable, changes, advice, warnings: warnings.into_iter().collect() }
    }
}

impl FuseChange {
    fn advice(&self) -> Option<String> {
        let &Self { address, old, new, .. } = self;
        Some(match address {
            rom::kOtpMinSecurityVersion if new < old => "The minimum version cannot go down.".into(),
            rom::kOtpMinSecurityVersion => format!(
                "From {old}, the least minimum version of {new} or more that can be burnt is {}.",
                least_with_bits(old, new)
            ),
            _ if KEY_BLOCK.contains(&address) => {
                "One hash covers all the keys, so none can be added, moved or changed. Revoke a key, and sign with a spare.".into()
            }
            _ if KEY_STATES.contains(&address) => {
                "A key's state goes from blank to provisioned to revoked, and never back.".into()
            }
            _ => return None,
        })
    }
}

/// The least number from `floor` up that has all of `bits` set.
fn least_with_bits(bits: u32, floor: u32) -> u32 {
    // Below the highest bit that `floor` lacks, its own bits are no longer needed.
    let below = (bits & !floor).checked_ilog2().map_or(0, |highest| (1 << highest) - 1);
    floor & !below | bits
}

fn item_at(address: u32) -> String {
    let slots = rom::kOtpKeySlots as usize;
    let spx_keys = KEY_BLOCK.start + offset_of!(otp_key_block_t, spx) as u32;
    let hash = KEY_BLOCK.start + offset_of!(otp_key_block_t, reversed_hash) as u32;
    let spx_states = KEY_STATES.start + offset_of!(otp_key_states_t, spx) as u32;
    // Each has a name, an address, a size and a count.
    let items = [
        ("spx", rom::kOtpSpxEnable, WORD_BYTES, 1),
        ("manuf_state_creator", rom::kOtpManufStateCreator, WORD_BYTES, 1),
        ("rom_exec_en", earl_grey::ROM_EXEC_EN, WORD_BYTES, 1),
        ("min_security_version", rom::kOtpMinSecurityVersion, WORD_BYTES, 1),
        ("immutable_section", earl_grey::IMMUTABLE_SECTION, size_of::<ImmutableSection>(), 1),
        ("error_reporting", rom::kOtpErrorReporting, WORD_BYTES, 1),
        ("manuf_state_owner", rom::kOtpManufStateOwner, WORD_BYTES, 1),
        ("classical key", KEY_BLOCK.start, size_of::<rom::otp_classical_slot_t>(), slots),
        ("SLH-DSA key", spx_keys, size_of::<rom::otp_spx_slot_t>(), slots),
        ("hash of the keys", hash, (KEY_BLOCK.end - hash) as usize, 1),
        ("state of classical key", KEY_STATES.start, WORD_BYTES, slots),
        ("state of SLH-DSA key", spx_states, WORD_BYTES, slots),
        ("device_id", rom::kOtpDeviceId, WORD_BYTES * rom::kDeviceIdWords as usize, 1),
        ("secret", rom::kOtpSecret, rom::kOtpSecretBytes as usize, 1),
        ("life_cycle", rom::kOtpLifeCycle, WORD_BYTES, 1),
        ("chip: RSA disable", rom::kOtpRsaDisable, WORD_BYTES, 1),
        ("chip: SLH-DSA set disable", rom::kOtpSpxDisable, WORD_BYTES, 1),
        ("require_binding", rom::kOtpRequireBinding, WORD_BYTES, 1),
    ];
    let found = items.into_iter().find_map(|(name, start, bytes, count)| {
        let index = address.checked_sub(start)? as usize / bytes;
        (index < count).then(|| if count == 1 { name.into() } else { format!("{name} {index}") })
    });
    found.unwrap_or_else(|| "a word that the ROM does not read".into())
}

fn as_word<S: Serializer>(value: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    word(*value).serialize(serializer)
}

impl fmt::Display for FuseChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { item, address, old, new, sets, clears } = self;
        write!(f, "{address:#05x} {item}: {old:#010x} to {new:#010x}")?;
        match clears {
            0 => write!(f, " sets {sets:#010x}"),
            _ => write!(f, " would clear {clears:#010x}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::least_with_bits;

    #[test]
    fn the_version_that_is_advised_is_the_least_that_can_be_burnt() {
        for (bits, floor) in (0..64).flat_map(|bits| (0..64).map(move |floor| (bits, floor))) {
            let searched = (floor..).find(|version| version & bits == bits);
            assert_eq!(Some(least_with_bits(bits, floor)), searched, "{bits} {floor}");
        }
    }
}
