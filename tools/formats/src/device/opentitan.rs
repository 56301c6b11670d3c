//! OpenTitan's OTP JSON: partitions of named items, each an integer that is stored little-endian.

use std::collections::BTreeMap;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use cairn_base::{Error, ErrorKind, Result, bail, files};
use clap::ValueEnum;
use rom_sys::bindings::{self as rom, otp_key_block_t, otp_key_states_t};
use serde::Deserialize;

use super::{Chip, Coded, DeviceConfig, ErrorReporting, LifeCycle, otp};
use crate::hjson::{self, Number, Value};
use crate::user_files;

const CODESIGN: &str = "ROT_CREATOR_AUTH_CODESIGN";
const STATE: &str = "ROT_CREATOR_AUTH_STATE";

// Every field is named and typed, so that no input can make the parser recurse without limit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "OpenTitan's OTP JSON")]
struct OtpFile {
    #[serde(rename = "seed")]
    _seed: Option<Value>,
    partitions: Vec<Partition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a partition")]
struct Partition {
    #[serde(rename = "name")]
    _name: Value,
    #[serde(rename = "lock")]
    _lock: Option<Value>,
    #[serde(rename = "count")]
    _count: Option<Value>,
    #[serde(default)]
    items: Vec<Item>,
    /// Only the life-cycle partition has it.
    state: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an item's name and value")]
struct Item {
    name: String,
    value: Value,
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
    items: BTreeMap<String, Value>,
    life_cycle: Option<String>,
}

impl Overlays {
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let bytes = user_files::read(path, files::MAX_TEXT_BYTES, "OpenTitan's OTP JSON")?;
        self.add(&bytes).map_err(|error| error.in_file(path))
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        let mut items = BTreeMap::new();
        for partition in hjson::parse::<OtpFile>(bytes)?.partitions {
            self.life_cycle = partition.state.or(self.life_cycle.take());
            for Item { name, value } in partition.items {
                if items.insert(name.trim().to_ascii_uppercase(), value).is_some() {
                    bail!(Format, "the item {} is given twice", name.escape_debug());
                }
            }
        }
        self.items.extend(items);
        Ok(())
    }

    /// An item that is absent is blank. So is one that only a real chip has a value for.
    fn take<T: Pod>(&mut self, name: &str) -> Result<T> {
        let Some(Value(text)) = self.items.remove(name).filter(|value| value.0 != "<random>")
        else {
            return Ok(T::zeroed());
        };
        let number = Number::parse::<serde::de::value::Error>(&text);
        number
            .map(|number| number.0)
            .map_err(|error| Error::from_source(ErrorKind::Format, error).within(name))
    }

    fn life_cycle(&self) -> Result<LifeCycle> {
        let Some(state) = &self.life_cycle else { return Ok(LifeCycle::default()) };
        let Ok(state) = LifeCycle::from_str(state.trim().trim_end_matches(char::is_numeric), true)
        else {
            bail!(
                Format,
                "the ROM does not run in the life-cycle state {}\nName this file as `otp` in a device file that sets life_cycle.",
                state.escape_debug()
            );
        };
        Ok(state)
    }

    /// Everything but the keys. `life_cycle` replaces the files' own.
    pub fn config(&mut self, life_cycle: Option<LifeCycle>) -> Result<DeviceConfig> {
        let reporting = self.take("OWNER_SW_CFG_ROM_ERROR_REPORTING")?;
        Ok(DeviceConfig {
            chip: Chip::EarlGrey100,
            life_cycle: life_cycle.map_or_else(|| self.life_cycle(), Ok)?,
            spx: self.take::<u32>("CREATOR_SW_CFG_SIGVERIFY_SPX_EN")? != rom::kSpxSuccess,
            min_security_version: self.take("CREATOR_SW_CFG_MIN_SEC_VER_ROM_EXT")?,
            require_binding: false,
            error_reporting: ErrorReporting::from_word(reporting)
                .unwrap_or(ErrorReporting::Nothing),
            device_id: self.take("DEVICE_ID")?,
            manuf_state_creator: self.take("CREATOR_SW_CFG_MANUF_STATE")?,
            manuf_state_owner: self.take("OWNER_SW_CFG_MANUF_STATE")?,
            keys: Vec::new(),
        })
    }

    /// The key slots as they stand, unusable ones included: judging them is the ROM's job.
    pub fn keys(mut self) -> Result<otp::Keys> {
        let (mut block, mut states) = (otp_key_block_t::zeroed(), otp_key_states_t::zeroed());
        for (i, slot) in block.classical.iter_mut().enumerate() {
            slot.type_ = self.take(&format!("{CODESIGN}_ECDSA_KEY_TYPE{i}"))?;
            slot.key = self.take(&format!("{CODESIGN}_ECDSA_KEY{i}"))?;
            states.classical[i] = self.take(&format!("{STATE}_ECDSA_KEY{i}"))?;
        }
        for (i, slot) in block.spx.iter_mut().enumerate() {
            slot.type_ = self.take(&format!("{CODESIGN}_SPX_KEY_TYPE{i}"))?;
            slot.key = self.take(&format!("{CODESIGN}_SPX_KEY{i}"))?;
            slot.config = self.take(&format!("{CODESIGN}_SPX_KEY_CONFIG{i}"))?;
            states.spx[i] = self.take(&format!("{STATE}_SPX_KEY{i}"))?;
        }
        // OpenTitan's build adds the hash in a later step, so a source file does not have it yet.
        block.reversed_hash = self.take(&format!("{CODESIGN}_BLOCK_SHA2_256_HASH"))?;
        if block.reversed_hash == [0; _] {
            otp::seal(&mut block);
        }

        let is_of_keys =
            |name: &&String| name.starts_with("ROT_CREATOR_AUTH") && !name.ends_with("_DIGEST");
        if let Some(name) = self.items.keys().find(is_of_keys) {
            bail!(Format, "{} is not an item of the key partitions", name.escape_debug());
        }
        Ok((block, states))
    }
}
