//! The bignum engine's RTL against independent libraries and the register-level model.

mod curve;
mod ecdsa;
mod faults;
mod flip_flops;
mod registers;
mod rsa3072;
