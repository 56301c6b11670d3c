//! A chip with its OTP written, and the binary file that holds one.

use bytemuck::Pod;
use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, usage_constraints_t};

use super::otp::{self, OTP_BYTES};
use super::{Chip, Coded, DeviceConfig, LifeCycle};

/// The file that `cairn otp` writes is this, a version word, a chip word and then the OTP.
pub(super) const MAGIC: &[u8; 8] = b"CAIRNOTP";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    chip: Chip,
    otp: [u8; OTP_BYTES],
}

impl Device {
    /// Provisions a blank chip.
    pub fn new(config: &DeviceConfig) -> Result<Self> {
        Self::with_keys(config, otp::keys(config)?)
    }

    pub(super) fn with_keys(config: &DeviceConfig, keys: otp::Keys) -> Result<Self> {
        // Otherwise `verify` would promise a refusal that the real chip does not make.
        if config.require_binding && config.chip == Chip::EarlGrey100 {
            bail!(
                Format,
                "require_binding is set, and an Earl Grey has no such option\nLeave it out, or set chip to \"cairn\"."
            );
        }
        Ok(Self { chip: config.chip, otp: otp::provision(config, keys) })
    }

    /// Takes any OTP content: judging it is the ROM's job.
    pub fn from_otp(chip: Chip, otp: [u8; OTP_BYTES]) -> Self {
        Self { chip, otp }
    }

    pub fn chip(&self) -> Chip {
        self.chip
    }

    pub fn otp(&self) -> &[u8; OTP_BYTES] {
        &self.otp
    }

    fn read<T: Pod>(&self, address: u32) -> T {
        bytemuck::pod_read_unaligned(&self.otp[address as usize..][..size_of::<T>()])
    }

    #[doc(hidden)]
    pub fn word(&self, address: u32) -> u32 {
        self.read(address)
    }

    #[doc(hidden)]
    pub fn keys(&self) -> otp::Keys {
        (self.read(rom::kOtpKeyBlock), self.read(rom::kOtpKeyStates))
    }

    #[doc(hidden)]
    pub fn life_cycle(&self) -> Option<LifeCycle> {
        let raw = self.word(rom::kOtpLifeCycle);
        let is_test_unlocked = (0..8).any(|n| raw == rom::kRawTestUnlocked0 * (2 * n + 1));
        if is_test_unlocked { Some(LifeCycle::TestUnlocked) } else { LifeCycle::from_word(raw) }
    }

    /// The values that usage constraints can name.
    #[doc(hidden)]
    pub fn identity(&self) -> Option<usage_constraints_t> {
        Some(usage_constraints_t {
            selector_bits: u32::MAX,
            device_id: self.read(rom::kOtpDeviceId),
            manuf_state_creator: self.word(rom::kOtpManufStateCreator),
            manuf_state_owner: self.word(rom::kOtpManufStateOwner),
            life_cycle_state: self.life_cycle()?.constraint_word(),
        })
    }

    /// The file that `cairn otp` writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&MAGIC[..], &VERSION.to_le_bytes(), &(self.chip as u32).to_le_bytes(), &self.otp].concat()
    }

    pub(super) fn from_binary(after_magic: &[u8]) -> Result<Self> {
        let Some((header, otp)) = after_magic.split_first_chunk::<8>() else {
            bail!(Format, "the OTP file is cut short")
        };
        let [version, chip]: [u32; 2] = bytemuck::cast(*header);
        if version != VERSION {
            bail!(
                Format,
                "the OTP file has version {version}, and this tool reads version {VERSION}"
            );
        }
        let Some(chip) = Chip::from_word(chip) else {
            bail!(Format, "the OTP file is for chip number {chip}, which this tool does not know");
        };
        let Ok(mut otp) = otp.try_into() else {
            bail!(
                Format,
                "the OTP file holds {} bytes of OTP, and should hold {OTP_BYTES}",
                otp.len()
            );
        };
        // The chip word decides, so a file need not know of every set that the ROM has.
        otp::disable_sets(chip, &mut otp);
        Ok(Self { chip, otp })
    }
}
