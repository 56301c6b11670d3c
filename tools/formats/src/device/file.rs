//! Device files, and the Hjson form of one.

use std::path::{Path, PathBuf};

use cairn_base::{Error, ErrorKind, Result, bail};
use cairn_schemes::Domain;
use serde::Deserialize;

use super::opentitan::{Overlays, is_otp_json};
use super::provisioned::MAGIC;
use super::{Chip, Device, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle};
use crate::hjson::{self, Flag, Number, Words};
use crate::{PublicKey, user_files};

const MAX_OTP_FILES: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DeviceFile {
    #[serde(deserialize_with = "hjson::name")]
    life_cycle: Option<LifeCycle>,
    spx: Option<Flag>,
    min_security_version: Option<Number>,
    require_binding: Option<Flag>,
    #[serde(deserialize_with = "hjson::name")]
    error_reporting: Option<ErrorReporting>,
    #[serde(deserialize_with = "hjson::name")]
    chip: Option<Chip>,
    device_id: Option<Words<8>>,
    manuf_state_creator: Option<Number>,
    manuf_state_owner: Option<Number>,
    keys: Vec<KeyEntry>,
    /// OpenTitan's OTP JSON, later files over earlier ones and the other fields over all.
    otp: Vec<PathBuf>,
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

impl Device {
    /// Reads a device file: Hjson, OpenTitan's OTP JSON, or the binary of [`Device::to_bytes`].
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = user_files::read(path, user_files::MAX_TEXT_BYTES, "a device file")?;
        let device = match bytes.strip_prefix(MAGIC) {
            Some(rest) => Self::from_binary(rest),
            None => parse(&bytes, user_files::folder_of(path)),
        };
        device.map_err(|error| error.in_file(path))
    }
}

fn parse(bytes: &[u8], folder: &Path) -> Result<Device> {
    let mut overlays = Overlays::default();
    let file: DeviceFile = match hjson::parse(bytes) {
        Err(_) if is_otp_json(bytes) => {
            overlays.add(bytes)?;
            return DeviceFile::default().over_otp(overlays);
        }
        other => other?,
    };
    if file.otp.is_empty() {
        return Device::new(
            &file.over(DeviceConfig { keys: file.load_keys(folder)?, ..Default::default() }),
        );
    }
    if !file.keys.is_empty() {
        bail!(Format, "both `keys` and `otp` give the device its keys\nLeave out one of them.");
    }
    if file.otp.len() > MAX_OTP_FILES {
        bail!(Format, "`otp` lists {} files, and the limit is {MAX_OTP_FILES}", file.otp.len());
    }
    file.otp.iter().try_for_each(|path| overlays.add_file(&folder.join(path)))?;
    file.over_otp(overlays)
}

impl DeviceFile {
    fn load_keys(&self, folder: &Path) -> Result<Vec<DeviceKey>> {
        let mut keys = Vec::new();
        for (index, entry) in self.keys.iter().enumerate() {
            let key = entry
                .load(folder, &keys)
                .map_err(|error| error.within(format_args!("keys[{index}]")))?;
            keys.push(key);
        }
        Ok(keys)
    }

    fn over(&self, base: DeviceConfig) -> DeviceConfig {
        let or = |number: Option<Number>, base| number.map_or(base, |number| number.0);
        DeviceConfig {
            chip: self.chip.unwrap_or(base.chip),
            life_cycle: self.life_cycle.unwrap_or(base.life_cycle),
            spx: self.spx.map_or(base.spx, |flag| flag.0),
            min_security_version: or(self.min_security_version, base.min_security_version),
            require_binding: self.require_binding.map_or(base.require_binding, |flag| flag.0),
            error_reporting: self.error_reporting.unwrap_or(base.error_reporting),
            device_id: self.device_id.map_or(base.device_id, |words| words.0),
            manuf_state_creator: or(self.manuf_state_creator, base.manuf_state_creator),
            manuf_state_owner: or(self.manuf_state_owner, base.manuf_state_owner),
            keys: base.keys,
        }
    }

    fn over_otp(&self, mut overlays: Overlays) -> Result<Device> {
        let config = self.over(overlays.config(self.life_cycle)?);
        Device::with_keys(&config, overlays.keys()?)
    }
}

impl KeyEntry {
    fn load(&self, folder: &Path, earlier: &[DeviceKey]) -> Result<DeviceKey> {
        let path = folder.join(&self.file);
        let key = PublicKey::load(&path).map_err(|error| {
            match user_files::read(&path, user_files::MAX_TEXT_BYTES, "a key") {
                Ok(bytes) if is_otp_json(&bytes) => Error::of(
                    ErrorKind::Format,
                    "this is OpenTitan's OTP JSON\nList it under `otp`, in place of `keys`.",
                )
                .in_file(&path),
                _ => error,
            }
        })?;
        let domain = self.domain.unwrap_or_default();
        if let Ok(key) = key.second() {
            key.scheme.otp_config(domain).map_err(|error| error.in_file(&path))?;
        } else if self.domain.is_some() {
            bail!(
                Format,
                "{} is an {} key, and only an SLH-DSA key has a domain",
                path.display(),
                key.algorithm()
            );
        }
        // The ROM finds a key by its id, so a second entry could undo the revocation of the first.
        let lookup = |key: &PublicKey| (key.second().is_ok(), key.id());
        if let Some(first) = earlier.iter().position(|other| lookup(&other.key) == lookup(&key)) {
            bail!(
                Format,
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
