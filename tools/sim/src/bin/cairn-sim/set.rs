//! An SLH-DSA set, as an argument.

use cairn_base::{Error, Result};
use cairn_formats::Algorithm;
use slh_dsa::ParameterSet;

pub fn parse_set(name: &str) -> Result<ParameterSet> {
    match name.parse()? {
        Algorithm::SlhDsa(set) => Ok(set),
        other => Err(Error::new(format!("{other} is not an SLH-DSA set"))),
    }
}
