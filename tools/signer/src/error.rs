//! The one error type: input that cannot be used, and why, in words for the user.

use std::fmt;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong and where on the first line; what to do about it on any further lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// Names the file that the error is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        self.within(path.display())
    }

    /// Names any other place that the error is in.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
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
