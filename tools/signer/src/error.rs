//! The one error type: input that cannot be used, and why, in words for the user.

use std::fmt;
use std::path::Path;

/// What every fallible call here returns.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong and where on the first line; what to do about it on any further lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error with this message, less any PIN that a URI in it holds.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(without_pins(&message.to_string()))
    }

    /// Names the file that the error is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        self.within(path.display())
    }

    /// Names any other place that the error is in.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{}: {}", Self::new(place), self.0))
    }
}

/// A PKCS #11 URI may hold a PIN, and one that is given in a file's place is quoted back.
fn without_pins(message: &str) -> String {
    const ATTRIBUTE: &str = "pin-value=";
    let Some(start) = message.to_ascii_lowercase().find(ATTRIBUTE) else { return message.into() };
    let (before, pin) = message.split_at(start + ATTRIBUTE.len());
    // A PIN can hold nearly anything, so only a message's own punctuation ends it.
    let end = [": ", "' ", "\n"].iter().filter_map(|end| pin.find(end)).min();
    format!("{before}...{}", without_pins(&pin[end.unwrap_or(pin.len())..]))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<slh_dsa::Error> for Error {
    fn from(error: slh_dsa::Error) -> Self {
        Self::new(error)
    }
}

/// Returns an error made as by `format!`.
macro_rules! bail {
    ($($argument:tt)+) => {
        return Err($crate::Error::new(format_args!($($argument)+)))
    };
}
pub(crate) use bail;
