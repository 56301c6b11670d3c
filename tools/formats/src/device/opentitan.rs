//! OpenTitan's OTP JSON: partitions of named items, each an integer that is stored little-endian.

use std::collections::BTreeMap;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use cairn_base::{Result, bail, files};
use clap::ValueEnum;
use rom_sys::bindings::{self as rom, otp_key_block_t, otp_key_states_t};
use serde::Deserialize;

use super::earl_grey::{self, ImmutableSection};
use super::item_value::ItemValue;
use super::{Chip, Coded, DeviceConfig, ErrorReporting, LifeCycle, otp};
use crate::hjson;
use crate::user_files;

const CODESIGN: &str = "ROT_CREATOR_AUTH_CODESIGN";
const STATE: &str = "ROT_CREATOR_AUTH_STATE";
const IMMUTABLE: &str = "CREATOR_SW_CFG_IMMUTABLE_ROM_EXT";
/// The name of every item in Earl Grey's OTP, on 1.0.0 or on master.
const ITEM_NAMES: &str = include_str!("item_names.txt");

// Every field is named and typed, so that no input can make the parser recurse without limit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "OpenTitan's OTP JSON")]
struct OtpFile {
    #[serde(rename = "seed")]
    _seed: Option<ItemValue>,
    partitions: Vec<Partition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a partition")]
struct Partition {
    #[serde(rename = "name")]
    _name: ItemValue,
    #[serde(rename = "lock")]
    _lock: Option<ItemValue>,
    #[serde(rename = "count")]
    _count: Option<ItemValue>,
    #[serde(default)]
    items: Vec<Item>,
    /// Only the life-cycle partition has it.
    state: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an item's name and value")]
struct Item {
    name: String,
    #[serde(default)]
    value: ItemValue,
}

/// For a file that did not read as something else: it need not be well formed.
pub(super) fn is_otp_json(bytes: &[u8]) -> bool {
    let starts_field =
        |line: &str| line.trim_start_matches([' ', '\t', '"']).starts_with("partitions");
    files::text(bytes).is_some_and(|text| text.split(['\r', '\n', '{', ',']).any(starts_field))
}

/// Several files laid over each other, as OpenTitan builds an OTP image.
#[derive(Default)]
pub(super) struct Overlays {
    items: BTreeMap<&'static str, ItemValue>,
    life_cycle: Option<String>,
}

impl Overlays {
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let bytes = user_files::read(path, files::MAX_TEXT_BYTES, "OpenTitan's OTP JSON")?;
        self.add(&bytes).map_err(|error| error.in_file(path))
    }

    /// Of an item that is repeated, the last value holds.
    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        for partition in hjson::parse::<OtpFile>(bytes)?.partitions {
            self.life_cycle = partition.state.or(self.life_cycle.take());
            for Item { name, value } in partition.items {
                self.items.insert(known(&name)?, value);
            }
        }
        Ok(())
    }

    /// `None` if no file gives the item, or only a real chip has a value for it.
    fn given<T: Pod>(&self, name: &str) -> Result<Option<T>> {
        let value = self.items.get(name).filter(|value| !value.is_random());
        value.map(ItemValue::stored).transpose().map_err(|error| error.within(name))
    }

    /// An item that is not given is blank.
    fn get<T: Pod>(&self, name: &str) -> Result<T> {
        Ok(self.given(name)?.unwrap_or_else(T::zeroed))
    }

    fn life_cycle(&self) -> Result<LifeCycle> {
        let Some(state) = &self.life_cycle else { return Ok(LifeCycle::default()) };
        let Ok(state) = LifeCycle::from_str(
            hjson::unquoted(state.trim()).trim_end_matches(char::is_numeric),
            true,
        ) else {
            bail!(
                Format,
                "the ROM does not run in the life-cycle state {}\nName this file as `otp` in a device file that sets life_cycle.",
                state.escape_debug()
            );
        };
        Ok(state)
    }

    /// Everything but the keys. `life_cycle` replaces the files' own.
    pub fn config(&self, life_cycle: Option<LifeCycle>) -> Result<DeviceConfig> {
        let reporting = self.get("OWNER_SW_CFG_ROM_ERROR_REPORTING")?;
        Ok(DeviceConfig {
            chip: Chip::EarlGrey100,
            life_cycle: life_cycle.map_or_else(|| self.life_cycle(), Ok)?,
            spx: self.get::<u32>("CREATOR_SW_CFG_SIGVERIFY_SPX_EN")? != rom::kSpxSuccess,
            min_security_version: self.get("CREATOR_SW_CFG_MIN_SEC_VER_ROM_EXT")?,
            require_binding: false,
            error_reporting: ErrorReporting::from_word(reporting)
                .unwrap_or(ErrorReporting::Nothing),
            device_id: self.get("DEVICE_ID")?,
            manuf_state_creator: self.get("CREATOR_SW_CFG_MANUF_STATE")?,
            manuf_state_owner: self.get("OWNER_SW_CFG_MANUF_STATE")?,
            keys: Vec::new(),
        })
    }

    /// The key slots as they stand, unusable ones included: judging them is the ROM's job.
    pub fn keys(&self) -> Result<otp::Keys> {
        let (mut block, mut states) = (otp_key_block_t::zeroed(), otp_key_states_t::zeroed());
        for (i, slot) in block.classical.iter_mut().enumerate() {
            slot.type_ = self.get(&format!("{CODESIGN}_ECDSA_KEY_TYPE{i}"))?;
            slot.key = self.get(&format!("{CODESIGN}_ECDSA_KEY{i}"))?;
            states.classical[i] = self.get(&format!("{STATE}_ECDSA_KEY{i}"))?;
        }
        for (i, slot) in block.spx.iter_mut().enumerate() {
            slot.type_ = self.get(&format!("{CODESIGN}_SPX_KEY_TYPE{i}"))?;
            slot.key = self.get(&format!("{CODESIGN}_SPX_KEY{i}"))?;
            slot.config = self.get(&format!("{CODESIGN}_SPX_KEY_CONFIG{i}"))?;
            states.spx[i] = self.get(&format!("{STATE}_SPX_KEY{i}"))?;
        }
        // OpenTitan's build adds the hash in a later step, so a source file does not have it yet.
        block.reversed_hash = self.get(&format!("{CODESIGN}_BLOCK_SHA2_256_HASH"))?;
        if block.reversed_hash == [0; _] {
            otp::seal(&mut block);
        }
        Ok((block, states))
    }

    pub fn earl_grey_items(&self) -> Result<earl_grey::Items> {
        Ok(earl_grey::Items {
            rom_exec_en: self.given("CREATOR_SW_CFG_ROM_EXEC_EN")?,
            immutable_section: ImmutableSection {
                enable: self.get(&format!("{IMMUTABLE}_EN"))?,
                start: self.get(&format!("{IMMUTABLE}_START_OFFSET"))?,
                length: self.get(&format!("{IMMUTABLE}_LENGTH"))?,
                reversed_hash: self.get(&format!("{IMMUTABLE}_SHA256_HASH"))?,
            },
        })
    }
}

/// A misspelt item would leave the real one blank.
fn known(name: &str) -> Result<&'static str> {
    let name = hjson::unquoted(name.trim());
    let Some(known) = ITEM_NAMES.lines().find(|known| known.eq_ignore_ascii_case(name)) else {
        bail!(
            Format,
            "{name:?} is not an item of Earl Grey's OTP\nThe nearest known name is `{}`.",
            hjson::nearest(name, ITEM_NAMES.lines()).unwrap_or_default()
        );
    };
    Ok(known)
}
