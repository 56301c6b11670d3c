//! The door to the C++ of hw/sign/dv/shim.cc.

use std::ffi::{CStr, c_char, c_void};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// Keccak alone.
    Masked,
    /// All three cores.
    Unmasked,
}

/// The engine's ports, as their structures are packed.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Pins {
    pub reg_request: u64,
    pub identity_response: u64,
    pub masks: u64,
    pub guards: u32,
    pub in_reset: bool,
    pub busy: bool,
    pub identity_request: u8,
    pub reg_response: u64,
}

/// Some flip-flops, or the store.
#[derive(Clone, Debug)]
pub struct Register {
    pub name: String,
    pub entries: usize,
    pub entry_bits: usize,
    pub entry_bytes: usize,
}

impl Register {
    pub fn bits(&self) -> usize {
        self.entries * self.entry_bits
    }

    pub fn is_store(&self) -> bool {
        self.name.ends_with("words_q")
    }
}

type Visit = unsafe extern "C" fn(*mut c_void, *const c_char, *mut u8, u32, u32, u32);

#[repr(C)]
struct Api {
    create: unsafe extern "C" fn() -> *mut c_void,
    tick: unsafe extern "C" fn(*mut c_void, *mut Pins),
    registers: unsafe extern "C" fn(*mut c_void, Visit, *mut c_void),
    destroy: unsafe extern "C" fn(*mut c_void),
}

unsafe extern "C" {
    safe static Vmasked_engine_api: &'static Api;
    safe static Vunmasked_engine_api: &'static Api;
}

/// One engine. It stays on the thread that made it, as Verilator requires.
pub(crate) struct Rtl {
    api: &'static Api,
    bench: *mut c_void,
    pub registers: Vec<Register>,
    places: Vec<*mut [u8]>,
}

unsafe extern "C" fn add_register(
    rtl: *mut c_void,
    name: *const c_char,
    data: *mut u8,
    entry_bits: u32,
    entry_bytes: u32,
    entries: u32,
) {
    // SAFETY: `Rtl::new` passes itself, and the shim a string that outlives this call.
    let (rtl, name) = unsafe { (&mut *rtl.cast::<Rtl>(), CStr::from_ptr(name)) };
    let name = name.to_string_lossy().trim_start_matches("TOP.sign_engine.").to_owned();
    let [entries, entry_bits, entry_bytes] =
        [entries, entry_bits, entry_bytes].map(|it| it as usize);
    rtl.registers.push(Register { name, entries, entry_bits, entry_bytes });
    rtl.places.push(std::ptr::slice_from_raw_parts_mut(data, entries * entry_bytes));
}

impl Rtl {
    pub fn new(build: Build) -> Self {
        let api = if build == Build::Masked { Vmasked_engine_api } else { Vunmasked_engine_api };
        // SAFETY: it takes nothing.
        let bench = unsafe { (api.create)() };
        let mut rtl = Self { api, bench, registers: Vec::new(), places: Vec::new() };
        // SAFETY: the bench is alive, and the callback gets the pointer that it expects.
        unsafe { (api.registers)(bench, add_register, (&raw mut rtl).cast()) };
        rtl
    }

    pub fn tick(&mut self, pins: &mut Pins) {
        // SAFETY: the bench is alive, and `Pins` has the layout of the shim's struct.
        unsafe { (self.api.tick)(self.bench, pins) }
    }

    pub fn bytes(&self, register: usize) -> &[u8] {
        // SAFETY: they are the bench's, which changes them only through `&mut self`.
        unsafe { &*self.places[register] }
    }

    pub fn bytes_mut(&mut self, register: usize) -> &mut [u8] {
        // SAFETY: as for `bytes`.
        unsafe { &mut *self.places[register] }
    }
}

impl Drop for Rtl {
    fn drop(&mut self) {
        // SAFETY: the bench came from this table's `create`, and is not used again.
        unsafe { (self.api.destroy)(self.bench) }
    }
}
