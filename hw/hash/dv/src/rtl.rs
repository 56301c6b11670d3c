//! The Verilated engine's pins.

use std::ffi::c_void;

#[repr(C)]
struct PackedOutputs {
    reg: u64,
    fetch: u64,
}

unsafe extern "C" {
    safe fn hash_rtl_new() -> *mut c_void;
    fn hash_rtl_cycle(rtl: *mut c_void, reg: u64, fetch: u64) -> PackedOutputs;
    fn hash_rtl_free(rtl: *mut c_void);
}

#[derive(Clone, Copy)]
pub struct Access {
    pub offset: u32,
    pub write: Option<u32>,
}

/// An address and its pass.
pub type Fetch = (u32, u32);

pub struct Outputs {
    /// Present when the engine is ready; inside, `None` is an error.
    pub response: Option<Option<u32>>,
    pub fetch: Option<Fetch>,
}

pub struct Rtl(*mut c_void);

impl Rtl {
    pub fn new() -> Self {
        Self(hash_rtl_new())
    }

    /// `fetched` is the answer to an earlier fetch, if one arrives in this cycle.
    pub fn cycle(
        &mut self,
        access: Option<Access>,
        grant: bool,
        fetched: Option<Option<u32>>,
    ) -> Outputs {
        let reg = access.map_or(0, |Access { offset, write }| {
            1 << 45 | u64::from(offset) << 32 | write.map_or(0, |data| 1 << 44 | u64::from(data))
        });
        let answer = fetched.map_or(0, |word| 1 << 33 | word.map_or(1 << 32, u64::from));
        // SAFETY: the pointer came from hash_rtl_new, and only `drop` frees it.
        let out = unsafe { hash_rtl_cycle(self.0, reg, u64::from(grant) << 34 | answer) };
        let bit = |pins: u64, index: u32| pins >> index & 1 != 0;
        Outputs {
            response: bit(out.reg, 33).then_some((!bit(out.reg, 32)).then_some(out.reg as u32)),
            fetch: bit(out.fetch, 32).then_some(((out.fetch as u32) << 2, out.fetch as u32 >> 30)),
        }
    }
}

impl Drop for Rtl {
    fn drop(&mut self) {
        // SAFETY: the pointer came from hash_rtl_new, and is not used again.
        unsafe { hash_rtl_free(self.0) }
    }
}
