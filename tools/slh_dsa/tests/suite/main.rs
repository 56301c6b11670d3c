//! The library from outside: against NIST's vectors, against OpenSSL, and at its limits.

mod limited;
mod limits;
mod nist;
mod openssl;
mod resources;
mod traits;

use slh_dsa::{ParameterSet, SigningKey};

fn fixed_key(set: ParameterSet) -> SigningKey {
    let seed = |byte| vec![byte; set.node_bytes()];
    SigningKey::from_seeds(set, &seed(1), &seed(2), &seed(3)).unwrap()
}

/// The path in an environment variable, or a line that says why the test does nothing.
fn path_or_skip(variable: &str) -> Option<std::path::PathBuf> {
    let path = std::env::var_os(variable).filter(|path| !path.is_empty());
    if path.is_none() {
        println!("SKIPPED: {variable} is not set");
    }
    path.map(Into::into)
}
