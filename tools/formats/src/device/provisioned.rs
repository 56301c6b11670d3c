//! A chip with its OTP written.

use bytemuck::Pod;
use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, usage_constraints_t};

use super::earl_grey::{self, ImmutableSection};
use super::otp::{self, OTP_BYTES};
use super::{Chip, Coded, DeviceConfig, LifeCycle};

const SECRET_BYTES: usize = rom::kOtpSecretBytes as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    chip: Chip,
    otp: [u8; OTP_BYTES],
    /// Whether an Earl Grey's `ROM_EXEC_EN` is known to be zero, and not just left out.
    pub(super) is_rom_disabled: bool,
}

impl Device {
    /// Provisions a blank chip.
    pub fn new(config: &DeviceConfig) -> Result<Self> {
        Self::with_keys(config, otp::keys(config)?)
    }

    pub(super) fn with_keys(config: &DeviceConfig, keys: otp::Keys) -> Result<Self> {
        // Otherwise `verify` would promise a refusal that the real chip does not make.
        if config.require_binding && config.chip.is_earl_grey() {
            bail!(
                Format,
                "require_binding is set, and an Earl Grey has no such option\nLeave it out, or set chip to \"cairn\"."
            );
        }
        Ok(Self::from_otp(config.chip, otp::provision(config, keys)))
    }

    pub(super) fn set_earl_grey_items(&mut self, items: earl_grey::Items) {
        otp::put(&mut self.otp, earl_grey::ROM_EXEC_EN, items.rom_exec_en.unwrap_or(0));
        otp::put(&mut self.otp, earl_grey::IMMUTABLE_SECTION, items.immutable_section);
        self.is_rom_disabled = items.rom_exec_en == Some(0);
    }

    /// Provisions the secret from which the signing build derives keys.
    pub fn set_secret(&mut self, secret: &[u8]) -> Result<()> {
        const HOW: &str = "Make one with `openssl rand -out FILE 32`.";
        if self.chip.is_earl_grey() {
            bail!(
                Format,
                "an Earl Grey has no signing engine to use it\nLeave it out, or set chip to \"cairn\"."
            );
        }
        let Ok(secret) = <[u8; SECRET_BYTES]>::try_from(secret) else {
            bail!(
                Format,
                "it has {} bytes, and a secret is {SECRET_BYTES} raw ones\n{HOW}",
                secret.len()
            );
        };
        if secret == [0; SECRET_BYTES] {
            bail!(Format, "it is all zeros, which the chip takes for no secret\n{HOW}");
        }
        otp::put(&mut self.otp, rom::kOtpSecret, secret);
        Ok(())
    }

    pub fn has_secret(&self) -> bool {
        self.read::<[u8; SECRET_BYTES]>(rom::kOtpSecret) != [0; SECRET_BYTES]
    }

    /// Takes any OTP content: judging it is the ROM's job.
    pub fn from_otp(chip: Chip, otp: [u8; OTP_BYTES]) -> Self {
        Self { chip, otp, is_rom_disabled: false }
    }

    pub fn chip(&self) -> Chip {
        self.chip
    }

    pub fn otp(&self) -> &[u8; OTP_BYTES] {
        &self.otp
    }

    pub(super) fn read<T: Pod>(&self, address: u32) -> T {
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

    /// Whether an image needs a second signature.
    #[doc(hidden)]
    pub fn checks_spx(&self) -> bool {
        self.word(rom::kOtpSpxEnable) != rom::kSpxSuccess
            && self.life_cycle() != Some(LifeCycle::TestUnlocked)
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

    /// An Earl Grey's `ROM_EXEC_EN`, if that is known.
    #[doc(hidden)]
    pub fn rom_exec_en(&self) -> Option<u32> {
        Some(self.word(earl_grey::ROM_EXEC_EN))
            .filter(|&word| self.chip.is_earl_grey() && (word != 0 || self.is_rom_disabled))
    }

    /// An Earl Grey's immutable section, if it is turned on.
    #[doc(hidden)]
    pub fn immutable_section(&self) -> Option<ImmutableSection> {
        Some(self.read::<ImmutableSection>(earl_grey::IMMUTABLE_SECTION))
            .filter(|section| self.chip.is_earl_grey() && section.is_on())
    }
}
