//! Names that the ROM's headers had in the first release.
#![allow(non_camel_case_types, non_upper_case_globals)]

use std::mem::offset_of;

use crate::generated::{
    boot_decide, gate_t, kCopies, kErrorOk, kFlashBase, kGateBase, kSlotSizeBytes, rom_error_t,
};
pub use crate::generated::{
    hash_checksum as hash_audit, kPhaseSpx as kPhaseSlhDsa,
    kSpxMaxDigestWords as kSlhMaxDigestWords, kSpxMaxNodeWords as kSlhMaxNodeWords,
    kSpxSets as kSlhSets, redundant as twin, spx_limit as slh_limit, spx_params as slh_params,
    spx_params_find as slh_params_find, spx_params_t as slh_params_t,
    spx_params_table as slh_params_table, spx_table as slh_table,
};

pub type slot = std::os::raw::c_uint;
pub type slot_t = slot;
pub const kSlotA: slot = 0;
pub const kSlotB: slot = 1;

/// Where an image's code is, as offsets into its slot.
#[repr(C)]
#[derive(Debug, Copy, Clone, bytemuck::Pod, bytemuck::Zeroable)]
pub struct entry {
    pub slot: slot_t,
    pub address_translation: u32,
    pub code_start: u32,
    pub code_end: u32,
    pub entry_point: u32,
}
pub type entry_t = entry;

/// [`boot_decide`], and then what the gate has accepted.
///
/// # Safety
///
/// `entry` points to [`kCopies`] entries.
pub unsafe extern "C" fn boot_select(entry: *mut entry_t) -> rom_error_t {
    // SAFETY: the C code touches only its stack and the bus.
    let status = unsafe { boot_decide() };
    if status != kErrorOk {
        return status;
    }
    let gate = |register: usize| bus_read(kGateBase + register as u32);
    let start = gate(offset_of!(gate_t, ACCEPTED_START));
    let base = start - start % kSlotSizeBytes;
    let accepted = entry_t {
        slot: (base - kFlashBase) / kSlotSizeBytes,
        address_translation: gate(offset_of!(gate_t, ACCEPTED_TRANSLATION)),
        code_start: start - base,
        code_end: gate(offset_of!(gate_t, ACCEPTED_END)) - base,
        entry_point: gate(offset_of!(gate_t, ACCEPTED_ENTRY)) - base,
    };
    // SAFETY: the caller's promise.
    unsafe { entry.cast::<[entry_t; kCopies as usize]>().write([accepted; _]) };
    status
}

unsafe extern "C" {
    safe fn bus_read(address: u32) -> u32;
}
