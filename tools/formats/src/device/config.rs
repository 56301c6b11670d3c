//! The choices that provisioning makes. Each enum's number is the word that stands for it.

use cairn_schemes::Domain;
use clap::ValueEnum;
use rom_sys::bindings as rom;

use crate::PublicKey;

/// Start from `default()`: a production Cairn chip that requires SLH-DSA, with no keys.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceConfig {
    pub chip: Chip,
    pub life_cycle: LifeCycle,
    /// Whether an image needs an SLH-DSA signature as well as the classical one.
    pub spx: bool,
    pub min_security_version: u32,
    /// Whether to refuse an image that is neither translated nor bound to a slot.
    pub require_binding: bool,
    pub error_reporting: ErrorReporting,
    pub device_id: [u32; rom::kDeviceIdWords as usize],
    pub manuf_state_creator: u32,
    pub manuf_state_owner: u32,
    /// Classical and SLH-DSA keys each fill their own slots, in this order.
    pub keys: Vec<DeviceKey>,
}

impl Default for DeviceConfig {
    fn default() -> Self {
        Self {
            chip: Chip::default(),
            life_cycle: LifeCycle::default(),
            spx: true,
            min_security_version: 0,
            require_binding: false,
            error_reporting: ErrorReporting::default(),
            device_id: Default::default(),
            manuf_state_creator: 0,
            manuf_state_owner: 0,
            keys: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceKey {
    pub key: PublicKey,
    pub key_type: KeyType,
    pub state: KeyState,
    /// Of an SLH-DSA key only.
    pub domain: Domain,
}

impl DeviceKey {
    /// A provisioned production key, in the pure domain.
    pub fn new(key: PublicKey) -> Self {
        Self {
            key,
            key_type: KeyType::default(),
            state: KeyState::default(),
            domain: Domain::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
#[repr(u32)]
pub enum Chip {
    #[default]
    Cairn = 0,
    /// Cairn with only the SHA-256 core in its hash engine.
    CairnSha256 = 1,
    /// OpenTitan's own chip, which has no RSA, with the ROM of revision A2.
    #[value(name = "earlgrey-1.0.0")]
    EarlGrey100 = 2,
    /// The same with the ROM of revision A1, which reverses a pre-hashed digest.
    #[value(name = "earlgrey-a1")]
    EarlGreyA1 = 3,
}

impl Chip {
    pub fn is_earl_grey(self) -> bool {
        matches!(self, Self::EarlGrey100 | Self::EarlGreyA1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(u32)]
pub enum LifeCycle {
    TestUnlocked = rom::kRawTestUnlocked0,
    Dev = rom::kRawDev,
    #[default]
    Prod = rom::kRawProd,
    ProdEnd = rom::kRawProdEnd,
    Rma = rom::kRawRma,
}

/// How much of a fault code the console shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
#[repr(u32)]
pub enum ErrorReporting {
    #[default]
    Full = rom::kReportFull,
    Module = rom::kReportModule,
    Status = rom::kReportStatus,
    Nothing = rom::kReportNothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
#[repr(u32)]
pub enum KeyType {
    Test = rom::kKeyTypeTest,
    Dev = rom::kKeyTypeDev,
    #[default]
    Prod = rom::kKeyTypeProd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
#[repr(u32)]
pub enum KeyState {
    Blank = rom::kKeyStateBlank,
    #[default]
    Provisioned = rom::kKeyStateProvisioned,
    Revoked = rom::kKeyStateRevoked,
}

impl LifeCycle {
    /// As a usage constraint names it.
    #[doc(hidden)]
    pub fn constraint_word(self) -> u32 {
        match self {
            Self::TestUnlocked => rom::kLifeCycleTest,
            Self::Dev => rom::kLifeCycleDev,
            Self::Prod => rom::kLifeCycleProd,
            Self::ProdEnd => rom::kLifeCycleProdEnd,
            Self::Rma => rom::kLifeCycleRma,
        }
    }
}

/// An enum that is stored as one word.
pub trait Coded: ValueEnum + Copy {
    fn word(self) -> u32;

    fn find(wanted: impl Fn(Self) -> bool) -> Option<Self> {
        Self::value_variants().iter().copied().find(|&value| wanted(value))
    }

    fn from_word(word: u32) -> Option<Self> {
        Self::find(|value| value.word() == word)
    }
}

macro_rules! coded {
    ($($name:ty),+) => {$(
        impl Coded for $name {
            fn word(self) -> u32 {
                self as u32
            }
        }
    )+};
}
coded!(Chip, LifeCycle, ErrorReporting, KeyType, KeyState);
