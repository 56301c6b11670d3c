//! The signer as its users meet it: through the command where files matter, else through the library.

mod blob;
mod device;
mod explanations;
mod firmware;
mod keys;
mod otp_json;
mod output;
mod outside;
mod spec;
mod support;
