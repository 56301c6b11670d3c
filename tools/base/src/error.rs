//! The one error type: a kind for programs, a message for people, and the error that caused it.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use crate::without_pin;

/// What every fallible call here returns.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in a form that a program can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a folder does not exist.
    NotFound,
    /// A file cannot be read or written, for any other reason.
    Io,
    /// A file is past its size limit.
    TooLarge,
    /// An output would replace a key, a counter or an input.
    Protected,
    /// Firmware, an image, a spec, a device file or a request is malformed, or breaks a rule.
    Format,
    /// The arguments are wrong, or do not go together.
    Usage,
    /// A key is damaged, or is not of the kind that is needed.
    Key,
    /// A passphrase or a PIN is missing or wrong.
    Credentials,
    /// A PKCS #11 module or token failed, or lacks the key.
    Token,
    /// A key has reached its cap on signatures, or they cannot be counted.
    Counter,
    /// A signature does not verify.
    Signature,
    /// The computer failed: its threads, its GPU, its random numbers or its arithmetic.
    Compute,
    /// Anything else, such as an error from [`Error::new`].
    Other,
}

/// The message's first line says what is wrong and where, and any further lines say what to do.
/// Errors are equal if their messages are.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// An error of the kind [`ErrorKind::Other`].
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Other, message)
    }

    /// An error with no source.
    pub fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), source: None }
    }

    /// An error with its source's message.
    pub fn from_source(
        kind: ErrorKind,
        source: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        Self::of(kind, &source).with_source(source)
    }

    /// Sets what [`std::error::Error::source`] gives. The message stays.
    #[must_use]
    pub fn with_source(self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Names the file that the error is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        self.within(without_pin(path).display())
    }

    /// Names any other place that the error is in.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message
    }
}

impl Eq for Error {}

// The source is only ever read.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

impl From<&io::Error> for ErrorKind {
    fn from(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::NotFound } else { Self::Io }
    }
}

impl From<slh_dsa::Error> for Error {
    fn from(error: slh_dsa::Error) -> Self {
        use slh_dsa::Error::*;
        let kind = match error {
            BadSignature | Length { what: "signature", .. } => ErrorKind::Signature,
            DamagedKey | Length { what: "public key" | "private key", .. } => ErrorKind::Key,
            ContextTooLong(_) | Length { .. } => ErrorKind::Usage,
            BadCache(_) => ErrorKind::Format,
            _ => ErrorKind::Compute,
        };
        Self::from_source(kind, error)
    }
}

// This is public in `cairn`, and Rust allows it only in the crate that defines `Error`.
#[cfg(feature = "cryptoki")]
impl From<cryptoki::error::Error> for Error {
    fn from(error: cryptoki::error::Error) -> Self {
        let message = match &error {
            // The library's own text for a return value is a paragraph of the standard.
            cryptoki::error::Error::Pkcs11(value, function) => {
                format!("C_{function:?} returned {value:?}")
            }
            other => other.to_string(),
        };
        Self::of(ErrorKind::Token, message).with_source(error)
    }
}

/// For a library's result, whose error becomes the source of ours.
pub trait OfKind<T> {
    fn of_kind(self, kind: ErrorKind) -> Result<T>;
}

impl<T, E: std::error::Error + Send + Sync + 'static> OfKind<T> for std::result::Result<T, E> {
    fn of_kind(self, kind: ErrorKind) -> Result<T> {
        self.map_err(|source| Error::from_source(kind, source))
    }
}

/// Returns an error of an [`ErrorKind`], with a message made as by `format!`.
#[macro_export]
macro_rules! bail {
    ($kind:ident, $($argument:tt)+) => {
        return Err($crate::Error::of($crate::ErrorKind::$kind, format_args!($($argument)+)))
    };
}
