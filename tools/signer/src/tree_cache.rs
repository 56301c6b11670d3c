//! The top tree of a key with one layer, kept beside it. It holds no secret, and is never trusted.

use std::path::Path;

use slh_dsa::{Resources, SigningKey, TopTree};

use crate::{Result, cli, files};

pub(crate) fn load_or_build(
    key_file: &Path,
    key: &SigningKey,
    resources: &Resources,
) -> Result<TopTree> {
    let path = files::beside_key(key_file, key.verifying_key(), "tree")?;
    if path.exists() {
        let bytes = files::read(&path, TopTree::MAX_BYTES as u64, "a cache");
        let check = |bytes: Vec<u8>| {
            TopTree::from_bytes(key.verifying_key(), &bytes)
                .map_err(|error| crate::Error::from(error).in_file(&path))
        };
        match bytes.and_then(check) {
            Ok(tree) => return Ok(tree),
            Err(error) => cli::warn(&format!("{error}\nIt is being built again.")),
        }
    }
    let tree = key.top_tree(resources)?;
    store(key_file, &tree);
    Ok(tree)
}

/// Without it the key is only slower, so a failure is a warning.
pub(crate) fn store(key_file: &Path, tree: &TopTree) {
    let path = files::beside_key(key_file, tree.verifying_key(), "tree");
    if let Err(error) = path.and_then(|path| files::write(&path, &tree.to_bytes(), &[])) {
        cli::warn(&error.to_string());
    }
}
