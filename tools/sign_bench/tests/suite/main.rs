//! Tests of the signing engine's RTL. Its signatures are held against OpenSSL's in tests/signing.

mod commands;
mod faults;
mod key_faults;
mod keys;
mod signatures;
mod support;
