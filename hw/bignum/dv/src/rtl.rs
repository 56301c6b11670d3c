//! The Verilated engine, cycle by cycle.

use std::ffi::{CString, c_char, c_void};

unsafe extern "C" {
    safe fn bignum_new() -> *mut c_void;
    fn bignum_free(rtl: *mut c_void);
    fn bignum_cycle(rtl: *mut c_void, request: u64, digest: *const u32) -> u64;
    fn bignum_busy(rtl: *mut c_void) -> bool;
    fn bignum_state(
        rtl: *mut c_void,
        scope: *const c_char,
        name: *const c_char,
        bytes: *mut usize,
    ) -> *mut u8;
}

// The packed layouts of cairn_bus_pkg's reg_req_t and reg_rsp_t.
const REQUEST_VALID: u64 = 1 << 45;
const REQUEST_WRITE: u64 = 1 << 44;
const REQUEST_OFFSET_SHIFT: u32 = 32;
const RESPONSE_READY: u64 = 1 << 33;
const RESPONSE_ERROR: u64 = 1 << 32;

/// Beyond the length of any command.
const HANG_CYCLES: u32 = 200_000;

/// One use of the register port.
#[derive(Clone, Copy, Debug)]
pub enum Access {
    Read { offset: u32 },
    Write { offset: u32, value: u32 },
}

/// A variable that `hooks.vlt` exposes.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// The path below the top module, each name after a dot.
    pub instance: &'static str,
    pub name: &'static str,
    pub bits: usize,
}

/// The engine, out of reset.
pub struct Rtl {
    model: *mut c_void,
}

impl Default for Rtl {
    fn default() -> Self {
        Self { model: bignum_new() }
    }
}

impl Drop for Rtl {
    fn drop(&mut self) {
        // SAFETY: the pointer came from bignum_new, and is not used again.
        unsafe { bignum_free(self.model) }
    }
}

impl Rtl {
    pub fn busy(&mut self) -> bool {
        // SAFETY: the model lives as long as self.
        unsafe { bignum_busy(self.model) }
    }

    /// Holds `access` on the port until it is answered, with `digest` on the digest port.
    /// Returns what was read, or `None` for a bus error, and the number of cycles stalled.
    pub fn access(&mut self, access: Access, digest: &[u8; 32]) -> (Option<u32>, u32) {
        let (offset, payload) = match access {
            Access::Read { offset } => (offset, 0),
            Access::Write { offset, value } => (offset, REQUEST_WRITE | u64::from(value)),
        };
        let request = REQUEST_VALID | u64::from(offset) << REQUEST_OFFSET_SHIFT | payload;
        let digest = std::array::from_fn(|i| u32::from_be_bytes(digest.as_chunks().0[7 - i]));
        for stalled in 0..HANG_CYCLES {
            let response = self.cycle(request, &digest);
            if response & RESPONSE_READY != 0 {
                return ((response & RESPONSE_ERROR == 0).then_some(response as u32), stalled);
            }
        }
        panic!("{access:x?} was never answered");
    }

    /// Runs with no request. The digest port holds rubbish, which the engine must ignore.
    pub fn idle(&mut self, cycles: u32) {
        for cycle in 0..cycles {
            assert_eq!(self.cycle(0, &[!cycle; 8]) & RESPONSE_READY, 0, "an answer to no request");
        }
    }

    fn cycle(&mut self, request: u64, digest: &[u32; 8]) -> u64 {
        // SAFETY: the model lives as long as self, and reads eight words of digest.
        unsafe { bignum_cycle(self.model, request, digest.as_ptr()) }
    }

    pub fn flip(&mut self, state: State, bit: usize) {
        self.bytes(state)[bit / 8] ^= 1 << (bit % 8);
    }

    pub fn bit(&mut self, state: State, bit: usize) -> bool {
        self.bytes(state)[bit / 8] >> (bit % 8) & 1 == 1
    }

    fn bytes(&mut self, state: State) -> &mut [u8] {
        let scope = CString::new(format!("TOP.bignum_engine{}", state.instance)).unwrap();
        let name = CString::new(state.name).unwrap();
        let mut length = 0;
        // SAFETY: the model lives as long as self, and both strings end in NUL.
        let bytes = unsafe { bignum_state(self.model, scope.as_ptr(), name.as_ptr(), &mut length) };
        assert!(!bytes.is_null() && state.bits <= 8 * length, "the RTL has no {state:?}");
        // SAFETY: these bytes belong to the model, which cannot run while self is borrowed.
        unsafe { std::slice::from_raw_parts_mut(bytes, length) }
    }
}
