//! Which of its standard's interfaces a second signature is made through.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Domain {
    /// SLH-DSA over the message
    #[default]
    Pure,
    /// HashSLH-DSA over the message's digest
    #[value(alias = "PreHashedSha256")]
    Prehash,
    /// The standard's internal interface, with no prefix; not for images
    None,
    /// As prehash, with the digest's bytes reversed, as the ROM of Earl Grey A1 has them
    PrehashReversed,
}

impl Domain {
    /// Whether it is the message's digest that is signed.
    pub fn is_prehash(self) -> bool {
        matches!(self, Self::Prehash | Self::PrehashReversed)
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
