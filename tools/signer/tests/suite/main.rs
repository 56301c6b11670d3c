//! The signer as its users meet it: through the command where files matter, else through the library.

mod binding;
mod blob;
mod bulk;
mod capped;
mod device;
mod errors;
mod explanations;
mod firmware;
mod guide;
mod key_forms;
mod keys;
mod limits;
mod offline;
mod other_scheme;
mod otp_json;
mod output;
mod outside;
mod saved_files;
mod secrets;
mod sets;
mod spec;
mod support;
mod tokens;
