//! Names that the ROM's headers had in the first release.

pub use crate::bindings::{
    hash_checksum as hash_audit, kPhaseSpx as kPhaseSlhDsa,
    kSpxMaxDigestWords as kSlhMaxDigestWords, kSpxMaxNodeWords as kSlhMaxNodeWords,
    kSpxSets as kSlhSets, redundant as twin, spx_limit as slh_limit, spx_params as slh_params,
    spx_params_find as slh_params_find, spx_params_t as slh_params_t,
    spx_params_table as slh_params_table, spx_table as slh_table,
};
