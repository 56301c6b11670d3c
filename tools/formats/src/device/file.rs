//! Device files, and the Hjson form of one.

use std::path::{Path, PathBuf};

use cairn_base::{Error, ErrorKind, ExposeSecret, Result, bail, files};
use cairn_schemes::Domain;
use serde::Deserialize;

use super::encoded::MAGIC;
use super::opentitan::{Overlays, is_otp_json};
use super::{Chip, Device, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle};
use crate::hjson::{self, FileName, Flag, Number, Words, given};
use crate::memory_file::Contents;
use crate::{Encoding, PublicKey, user_files};

const MAX_OTP_FILES: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DeviceFile {
    #[serde(deserialize_with = "hjson::name")]
    life_cycle: Option<LifeCycle>,
    #[serde(deserialize_with = "given")]
    spx: Option<Flag>,
    #[serde(deserialize_with = "given")]
    min_security_version: Option<Number>,
    #[serde(deserialize_with = "given")]
    require_binding: Option<Flag>,
    #[serde(deserialize_with = "hjson::name")]
    error_reporting: Option<ErrorReporting>,
    #[serde(deserialize_with = "hjson::name")]
    chip: Option<Chip>,
    #[serde(deserialize_with = "given")]
    device_id: Option<Words<8>>,
    #[serde(deserialize_with = "given")]
    manuf_state_creator: Option<Number>,
    #[serde(deserialize_with = "given")]
    manuf_state_owner: Option<Number>,
    keys: Vec<KeyEntry>,
    /// A file of its own, so that the device file need not be kept secret.
    #[serde(deserialize_with = "given")]
    secret: Option<FileName>,
    /// OpenTitan's OTP JSON, later files over earlier ones and the other fields over all.
    otp: Vec<FileName>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a key such as { file: \"name.pub.pem\" }")]
struct KeyEntry {
    file: FileName,
    #[serde(default, rename = "type", deserialize_with = "hjson::name")]
    key_type: Option<KeyType>,
    #[serde(default, deserialize_with = "hjson::name")]
    state: Option<KeyState>,
    #[serde(default, deserialize_with = "hjson::name")]
    domain: Option<Domain>,
}

impl Device {
    /// Reads a device file: Hjson, OpenTitan's OTP JSON, or what [`Device::encode`] gives.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_with_files(path).map(|(device, _)| device)
    }

    /// The same, with every file that was read to make it.
    pub fn load_with_files(path: &Path) -> Result<(Self, Vec<PathBuf>)> {
        Self::from_file(&user_files::read(path, user_files::MAX_TEXT_BYTES, "a device file")?, path)
    }

    /// `bytes` were read from `path`.
    pub(crate) fn from_file(bytes: &[u8], path: &Path) -> Result<(Self, Vec<PathBuf>)> {
        let mut files = vec![path.into()];
        let device = parse(bytes, path, &mut files).map_err(|error| error.in_file(path))?;
        Ok((device, files))
    }

    /// Whether these bytes can be no image, so that why they are no device is what matters.
    pub(crate) fn is_meant(bytes: &[u8]) -> bool {
        let is_unencoded = || Contents::decode(bytes, 0).is_ok_and(|it| it.address.is_none());
        bytes.starts_with(MAGIC) || files::text(bytes).is_some() && is_unencoded()
    }
}

fn parse(bytes: &[u8], path: &Path, files: &mut Vec<PathBuf>) -> Result<Device> {
    if let Some(rest) = bytes.strip_prefix(MAGIC) {
        return Device::from_binary(rest);
    }
    match hjson::parse::<DeviceFile>(bytes) {
        Ok(file) => file.load(user_files::folder_of(path), files),
        Err(_) if is_otp_json(bytes) => {
            let mut overlays = Overlays::default();
            overlays.add(bytes)?;
            DeviceFile::default().over_otp(&overlays)
        }
        Err(not_hjson) => match Device::from_dump(bytes) {
            Ok(Some(device)) => Ok(device),
            // A comment in Hjson can look like a record or an address.
            Err(error) if Encoding::of(path) != Encoding::Binary => Err(error),
            _ => Err(not_hjson),
        },
    }
}

impl DeviceFile {
    fn load(&self, folder: &Path, files: &mut Vec<PathBuf>) -> Result<Device> {
        let listed = self.keys.iter().map(|key| &key.file).chain(&self.otp).chain(&self.secret);
        files.extend(listed.map(|name| folder.join(&name.0)));
        let mut device = self.load_public(folder)?;
        if let Some(name) = &self.secret {
            let path = folder.join(&name.0);
            let secret = user_files::read_secret(&path, "a device's secret");
            let set = secret.and_then(|it| {
                device.set_secret(it.expose_secret()).map_err(|error| error.in_file(&path))
            });
            set.map_err(|error| error.within("secret"))?;
        }
        Ok(device)
    }

    fn load_public(&self, folder: &Path) -> Result<Device> {
        if self.otp.is_empty() {
            let keys = self.load_keys(folder)?;
            return Device::new(&self.over(DeviceConfig { keys, ..Default::default() }));
        }
        if !self.keys.is_empty() {
            bail!(Format, "both `keys` and `otp` give the device its keys\nLeave out one of them.");
        }
        if self.otp.len() > MAX_OTP_FILES {
            bail!(Format, "`otp` lists {} files, and the limit is {MAX_OTP_FILES}", self.otp.len());
        }
        let mut overlays = Overlays::default();
        self.otp.iter().try_for_each(|name| overlays.add_file(&folder.join(&name.0)))?;
        self.over_otp(&overlays)
    }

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
            device_id: self.device_id.map_or(base.device_id, |words| words.0.map(|word| word.0)),
            manuf_state_creator: or(self.manuf_state_creator, base.manuf_state_creator),
            manuf_state_owner: or(self.manuf_state_owner, base.manuf_state_owner),
            keys: base.keys,
        }
    }

    fn over_otp(&self, overlays: &Overlays) -> Result<Device> {
        let config = self.over(overlays.config(self.life_cycle)?);
        let mut device = Device::with_keys(&config, overlays.keys()?)?;
        if config.chip.is_earl_grey() {
            device.set_earl_grey_items(overlays.earl_grey_items()?);
        }
        Ok(device)
    }
}

impl KeyEntry {
    fn load(&self, folder: &Path, earlier: &[DeviceKey]) -> Result<DeviceKey> {
        let path = folder.join(&self.file.0);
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
        if domain == Domain::PrehashReversed {
            bail!(
                Format,
                "OTP has no word for the domain `{domain}`: it is the chip that reverses the digest\nGive the key `domain: \"prehash\"`, and the device `chip: \"earlgrey-a1\"`."
            );
        }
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
