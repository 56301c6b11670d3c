//! The cache that some schemes keep beside a key. It holds no secret, and is never trusted.

use cairn_base::{Result, Secret};
use cairn_formats::user_files;
use cairn_schemes::{Resources, SecondKey};

use crate::stored_key::StoredKey;

const EXTENSION: &str = "tree";

/// `None` if the key's scheme has no cache.
pub(crate) fn load_or_build(
    key: StoredKey,
    private: &Secret,
    resources: &Resources,
) -> Result<Option<Vec<u8>>> {
    let SecondKey { scheme, bytes: public } = key.public;
    let Some(limit) = scheme.max_cache_bytes() else { return Ok(None) };
    let path = key.beside(EXTENSION)?;
    if path.exists() {
        let checked = user_files::read(&path, limit as u64, "a cache").and_then(|cache| {
            scheme.check_cache(public, &cache).map(|()| cache).map_err(|error| error.in_file(&path))
        });
        match checked {
            Ok(cache) => return Ok(Some(cache)),
            Err(error) => (key.warn)(&format!("{error}\nIt is being built again.")),
        }
    }
    let cache = scheme.build_cache(private, resources)?;
    store(key, &cache);
    Ok(Some(cache))
}

/// Without it the key is only slower, so a failure is a warning.
pub(crate) fn store(key: StoredKey, cache: &[u8]) {
    if let Err(error) = key.beside(EXTENSION).and_then(|path| user_files::write(&path, cache, &[]))
    {
        (key.warn)(&error.to_string());
    }
}
