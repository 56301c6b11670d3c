//! The Hjson form of a device.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{
    Chip, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle, spx_config,
};
use crate::error::bail;
use crate::hjson::{self, Flag, Number, Words};
use crate::{Domain, PublicKey, Result};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a device's fields")]
struct DeviceFile {
    #[serde(deserialize_with = "hjson::name")]
    life_cycle: Option<LifeCycle>,
    spx: Option<Flag>,
    min_security_version: Number,
    #[serde(deserialize_with = "hjson::name")]
    error_reporting: Option<ErrorReporting>,
    #[serde(deserialize_with = "hjson::name")]
    chip: Option<Chip>,
    device_id: Option<Words<8>>,
    manuf_state_creator: Number,
    manuf_state_owner: Number,
    keys: Vec<KeyEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a key such as { file: \"name.pub.pem\" }")]
struct KeyEntry {
    file: PathBuf,
    #[serde(default, rename = "type", deserialize_with = "hjson::name")]
    key_type: Option<KeyType>,
    #[serde(default, deserialize_with = "hjson::name")]
    state: Option<KeyState>,
    #[serde(default, deserialize_with = "hjson::name")]
    domain: Option<Domain>,
}

pub(super) fn parse(bytes: &[u8], folder: &Path) -> Result<DeviceConfig> {
    let file: DeviceFile = hjson::parse(bytes)?;
    let mut keys = Vec::new();
    for (index, entry) in file.keys.iter().enumerate() {
        let key = entry
            .load(folder, &keys)
            .map_err(|error| error.within(format_args!("keys[{index}]")))?;
        keys.push(key);
    }
    Ok(DeviceConfig {
        chip: file.chip.unwrap_or_default(),
        life_cycle: file.life_cycle.unwrap_or_default(),
        spx: file.spx.is_none_or(|flag| flag.0),
        min_security_version: file.min_security_version.0,
        error_reporting: file.error_reporting.unwrap_or_default(),
        device_id: file.device_id.map(|words| words.0).unwrap_or_default(),
        manuf_state_creator: file.manuf_state_creator.0,
        manuf_state_owner: file.manuf_state_owner.0,
        keys,
    })
}

impl KeyEntry {
    fn load(&self, folder: &Path, earlier: &[DeviceKey]) -> Result<DeviceKey> {
        let path = folder.join(&self.file);
        let key = PublicKey::load(&path)?;
        let domain = self.domain.unwrap_or_default();
        if let PublicKey::SlhDsa(key) = &key {
            spx_config(key.set(), domain).map_err(|error| error.in_file(&path))?;
        } else if self.domain.is_some() {
            bail!(
                "{} is an {} key, and only an SLH-DSA key has a domain",
                path.display(),
                key.algorithm()
            );
        }
        // The ROM finds a key by its id, so a second entry could undo the revocation of the first.
        let lookup = |key: &PublicKey| (key.slh_dsa().is_ok(), key.id());
        if let Some(first) = earlier.iter().position(|other| lookup(&other.key) == lookup(&key)) {
            bail!(
                "{} has the same id, {:08x}, as keys[{first}]\nList each key once.",
                path.display(),
                key.id()
            );
        }
        Ok(DeviceKey {
            key,
            key_type: self.key_type.unwrap_or_default(),
            state: self.state.unwrap_or_default(),
            domain,
        })
    }
}
