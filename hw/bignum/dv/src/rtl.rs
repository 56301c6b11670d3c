//! The Verilated engine, cycle by cycle.

use std::ffi::{CString, c_char, c_void};
use std::ops::Range;

use rand::Rng;

unsafe extern "C" {
    safe fn bignum_new() -> *mut c_void;
    fn bignum_free(rtl: *mut c_void);
    fn bignum_cycle(rtl: *mut c_void, request: u64, digest: *const u32) -> u64;
    fn bignum_busy(rtl: *mut c_void) -> bool;
    fn bignum_alerted(rtl: *const c_void) -> bool;
    fn bignum_assertion_failed(rtl: *const c_void) -> bool;
    fn bignum_stop_asserting(rtl: *mut c_void);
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

impl Access {
    fn request(self) -> u64 {
        let (offset, payload) = match self {
            Self::Read { offset } => (offset, 0),
            Self::Write { offset, value } => (offset, REQUEST_WRITE | u64::from(value)),
        };
        REQUEST_VALID | u64::from(offset) << REQUEST_OFFSET_SHIFT | payload
    }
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

    /// Whether `alert_o` has been high in any cycle.
    pub fn alerted(&self) -> bool {
        // SAFETY: the model lives as long as self.
        unsafe { bignum_alerted(self.model) }
    }

    /// Makes an access, with `digest` on the digest port. Returns what was read, or `None` for a bus
    /// error, and the number of cycles stalled. The second cycle of a successful read is no stall.
    pub fn access(&mut self, access: Access, digest: &[u8; 32]) -> (Option<u32>, u32) {
        let (value, waited) = self.complete(access, digest);
        let has_read = matches!(access, Access::Read { .. }) && value.is_some();
        (value, waited.checked_sub(has_read.into()).expect("a read takes two cycles"))
    }

    /// Holds `access` on the port until it is answered, and counts the cycles before that.
    pub fn complete(&mut self, access: Access, digest: &[u8; 32]) -> (Option<u32>, u32) {
        let request = access.request();
        let digest = std::array::from_fn(|i| u32::from_be_bytes(digest.as_chunks().0[7 - i]));
        for waited in 0..HANG_CYCLES {
            let response = self.cycle(request, &digest);
            if response & RESPONSE_READY != 0 {
                return ((response & RESPONSE_ERROR == 0).then_some(response as u32), waited);
            }
        }
        panic!("{access:x?} was never answered");
    }

    /// Puts `access` on the port for one cycle, whether or not it is answered.
    pub fn begin(&mut self, access: Access) {
        self.cycle(access.request(), &[0; 8]);
    }

    /// Runs with no request. The digest port holds rubbish, which the engine must ignore.
    pub fn idle(&mut self, cycles: u32) {
        for cycle in 0..cycles {
            assert_eq!(self.cycle(0, &[!cycle; 8]) & RESPONSE_READY, 0, "an answer to no request");
        }
    }

    fn cycle(&mut self, request: u64, digest: &[u32; 8]) -> u64 {
        // SAFETY: the model lives as long as self, and reads eight words of digest.
        let response = unsafe { bignum_cycle(self.model, request, digest.as_ptr()) };
        // SAFETY: the model lives as long as self.
        assert!(!unsafe { bignum_assertion_failed(self.model) }, "an assertion in the RTL failed");
        response
    }

    /// The RTL's assertions describe a chip without faults, so this turns them off.
    pub fn flip(&mut self, state: State, bit: usize) {
        // SAFETY: the model lives as long as self.
        unsafe { bignum_stop_asserting(self.model) };
        self.bytes(state)[bit / 8] ^= 1 << (bit % 8);
    }

    /// Gives a variable a value that it might have at power-up.
    pub fn scramble(&mut self, state: State, rng: &mut impl Rng) {
        let bytes = self.bytes(state);
        (0..state.bits)
            .for_each(|bit| bytes[bit / 8] ^= u8::from(rng.r#gen::<bool>()) << (bit % 8));
    }

    pub fn bit(&mut self, state: State, bit: usize) -> bool {
        self.bytes(state)[bit / 8] >> (bit % 8) & 1 == 1
    }

    pub fn field(&mut self, state: State, bits: Range<usize>) -> usize {
        bits.rev().fold(0, |field, bit| field << 1 | usize::from(self.bit(state, bit)))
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
