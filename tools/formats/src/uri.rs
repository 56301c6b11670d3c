//! PKCS #11 URIs (RFC 7512). No message from here quotes any part of one but its known path.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use cairn_base::{ExposeSecret, Result, Secret, bail, holds_pin, secret, without_pin};
use percent_encoding::percent_decode;

use crate::hjson;

const SCHEME: &str = "pkcs11:";
const MAX_URI_BYTES: usize = 4096;

/// The attributes that choose a key.
const PATH: [&str; 13] = [
    "library-manufacturer",
    "library-description",
    "library-version",
    "slot-manufacturer",
    "slot-description",
    "slot-id",
    "token",
    "manufacturer",
    "model",
    "serial",
    "object",
    "id",
    "type",
];
/// Those that say how to reach it.
const QUERY: [&str; 4] = ["module-path", "module-name", "pin-source", "pin-value"];

/// Whether a key's name is a PKCS #11 URI, not a file. `./pkcs11:x` is a file.
pub fn is_uri(name: &Path) -> bool {
    let start = name.as_os_str().as_bytes().get(..SCHEME.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(SCHEME.as_bytes()))
}

/// Whether it is no URI, and yet has a PIN or the attributes of one.
pub fn is_mistyped(name: &Path) -> bool {
    let bytes = name.as_os_str().as_bytes();
    let is_known = |(name, _): (String, _)| PATH.contains(&&*name) || QUERY.contains(&&*name);
    let pieces = bytes.split(|byte| b":;?&".contains(byte));
    let has_attributes = pieces.clone().count() > 1 && pieces.filter_map(split).any(is_known);
    !is_uri(name) && (has_attributes || holds_pin(bytes))
}

/// Each attribute as it was typed. Other tools take any of them on either side of the `?`.
fn attributes(uri: &Path) -> impl Iterator<Item = &[u8]> {
    let mut parts = uri.as_os_str().as_bytes()[SCHEME.len()..].splitn(2, |&byte| byte == b'?');
    let (path, query) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let query = query.split(|byte| b"&;".contains(byte));
    path.split(|&byte| byte == b';').chain(query).filter(|attribute| !attribute.is_empty())
}

fn split(attribute: &[u8]) -> Option<(String, &[u8])> {
    let equals = attribute.iter().position(|&byte| byte == b'=')?;
    let name = String::from_utf8_lossy(&attribute[..equals]).trim().to_ascii_lowercase();
    Some((name, &attribute[equals + 1..]))
}

/// A key's name for messages: a file's path, or a URI up to the first thing that may be secret.
pub fn display(name: &Path) -> String {
    if !is_uri(name) {
        return without_pin(name).display().to_string();
    }
    let is_path = |attribute: &&[u8]| {
        split(attribute)
            .is_some_and(|(name, value)| PATH.contains(&&*name) && !value.contains(&b'='))
    };
    let path: Vec<_> = attributes(name).take_while(is_path).map(String::from_utf8_lossy).collect();
    format!("{SCHEME}{}", path.join(";"))
}

pub struct Uri(BTreeMap<&'static str, Secret>);

impl Uri {
    pub fn parse(text: &Path) -> Result<Self> {
        if text.as_os_str().len() > MAX_URI_BYTES {
            bail!(Usage, "the URI is too long: the limit is {MAX_URI_BYTES} bytes");
        }
        let mut values = BTreeMap::new();
        for (number, attribute) in (1..).zip(attributes(text)) {
            let Some((name, value)) = split(attribute) else {
                bail!(
                    Usage,
                    "attribute {number} of the URI has no `=`\nIn a value, write `;` as %3B and `&` as %26."
                );
            };
            let mut known = PATH.into_iter().chain(QUERY);
            let Some(name) = known.clone().find(|known| *known == name) else {
                let nearest = hjson::nearest(&name, &mut known).unwrap_or_default();
                bail!(
                    Usage,
                    "attribute {number} of the URI is unknown\nThe nearest known name is `{nearest}`."
                );
            };
            // Other values may be quoted, by the dynamic loader too.
            if name != "pin-value" && holds_pin(value) {
                bail!(Usage, "the URI's `{name}` runs on into `pin-value`\nPut `&` between them.");
            }
            if values.insert(name, decode(name, value)?).is_some() {
                bail!(Usage, "the URI gives `{name}` twice");
            }
        }
        let uri = Self(values);
        uri.check()?;
        Ok(uri)
    }

    fn check(&self) -> Result<()> {
        // Either half of a pair stands for both.
        let is_key = |kind: &[u8]| matches!(&*kind.to_ascii_lowercase(), b"private" | b"public");
        if !self.get("type").is_none_or(is_key) {
            bail!(Usage, "the URI's `type` must be private or public");
        }
        if self.get("pin-value").is_some() && self.get("pin-source").is_some() {
            bail!(Usage, "the URI has both `pin-value` and `pin-source`\nLeave out one of them.");
        }
        if self.get("pin-source").is_some_and(|source| source.starts_with(b"|")) {
            bail!(Usage, "the URI's `pin-source` must be a file, not a command");
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(|value| &value.expose_secret()[..])
    }

    /// An attribute that is left out matches anything.
    pub fn allows(&self, name: &str, actual: &str) -> bool {
        self.get(name).is_none_or(|wanted| wanted.trim_ascii_end() == actual.as_bytes())
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        let value = self.get(name)?;
        let prefixes: [&[u8]; 2] = [b"file://", b"file:"];
        let path = prefixes.iter().find_map(|prefix| value.strip_prefix(*prefix)).unwrap_or(value);
        Some(OsStr::from_bytes(path).into())
    }
}

fn decode(name: &str, value: &[u8]) -> Result<Secret> {
    let is_escape =
        |rest: &[u8]| rest.get(..2).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit));
    if !value.split(|&byte| byte == b'%').skip(1).all(is_escape) {
        bail!(
            Usage,
            "the URI's `{name}` has a `%` without two hex digits\nWrite `%` itself as %25."
        );
    }
    let mut bytes = Vec::with_capacity(value.len());
    bytes.extend(percent_decode(value));
    Ok(secret(bytes))
}
