//! The bignum engine's RTL against independent libraries and the register-level model.

mod curve;
mod ecdsa;
mod faults;
mod registers;
mod rsa3072;
