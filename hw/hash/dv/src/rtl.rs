//! The Verilated engine's pins and flip-flops.

use std::ffi::{CStr, c_char, c_void};

#[repr(C)]
struct PackedOutputs {
    reg: u64,
    fetch: u64,
}

#[repr(C)]
struct RawRegister {
    name: *const c_char,
    bits: u32,
}

/// One build's copy of shim.cc.
#[derive(Clone, Copy)]
pub struct Build {
    pub name: &'static str,
    new: extern "C" fn() -> *mut c_void,
    reset: unsafe extern "C" fn(*mut c_void),
    cycle: unsafe extern "C" fn(*mut c_void, u64, u64) -> PackedOutputs,
    register: unsafe extern "C" fn(*mut c_void, u32) -> RawRegister,
    flip: unsafe extern "C" fn(*mut c_void, u32, u32),
    free: unsafe extern "C" fn(*mut c_void),
}

macro_rules! build {
    ($name:literal, $prefix:literal) => {{
        unsafe extern "C" {
            #[link_name = concat!($prefix, "new")]
            safe fn new() -> *mut c_void;
            #[link_name = concat!($prefix, "reset")]
            fn reset(rtl: *mut c_void);
            #[link_name = concat!($prefix, "cycle")]
            fn cycle(rtl: *mut c_void, reg: u64, fetch: u64) -> PackedOutputs;
            #[link_name = concat!($prefix, "register")]
            fn register(rtl: *mut c_void, index: u32) -> RawRegister;
            #[link_name = concat!($prefix, "flip")]
            fn flip(rtl: *mut c_void, index: u32, bit: u32);
            #[link_name = concat!($prefix, "free")]
            fn free(rtl: *mut c_void);
        }
        Build { name: $name, new, reset, cycle, register, flip, free }
    }};
}

/// `TwoRounds` with every bit set, and with none.
pub const BUILDS: [Build; 2] =
    [build!("two rounds", "hash_rtl_"), build!("one round", "one_round_rtl_")];

pub struct Register {
    pub name: String,
    pub bits: u32,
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
    pub alert: bool,
    pub full: bool,
    pub idle: bool,
}

pub struct Rtl {
    pub build: Build,
    pointer: *mut c_void,
    registers: Vec<Register>,
}

impl Rtl {
    pub fn new(build: Build) -> Self {
        let pointer = (build.new)();
        let register = |index| {
            // SAFETY: the pointer came from this build's `new`.
            let RawRegister { name, bits } = unsafe { (build.register)(pointer, index) };
            // SAFETY: a name that is not null is a C string, which lives as long as the engine.
            let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })?;
            Some(Register { name: name.to_string_lossy().into(), bits })
        };
        Self { build, pointer, registers: (0..).map_while(register).collect() }
    }

    pub fn registers(&self) -> &[Register] {
        &self.registers
    }

    /// `register` is an index into `registers`.
    pub fn flip(&mut self, register: usize, bit: u32) {
        assert!(bit < self.registers[register].bits);
        // SAFETY: the pointer came from this build's `new`, and the bit exists.
        unsafe { (self.build.flip)(self.pointer, register as u32, bit) }
    }

    /// Pulses `rst_ni`, which leaves the data registers as they are.
    pub fn reset(&mut self) {
        // SAFETY: the pointer came from this build's `new`.
        unsafe { (self.build.reset)(self.pointer) }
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
        // SAFETY: the pointer came from this build's `new`, and only `drop` frees it.
        let out = unsafe { (self.build.cycle)(self.pointer, reg, u64::from(grant) << 34 | answer) };
        let bit = |pins: u64, index: u32| pins >> index & 1 != 0;
        Outputs {
            response: bit(out.reg, 33).then_some((!bit(out.reg, 32)).then_some(out.reg as u32)),
            fetch: bit(out.fetch, 32).then_some(((out.fetch as u32) << 2, out.fetch as u32 >> 30)),
            alert: bit(out.reg, 34),
            full: bit(out.reg, 35),
            idle: bit(out.reg, 36),
        }
    }
}

impl Drop for Rtl {
    fn drop(&mut self) {
        // SAFETY: the pointer came from this build's `new`, and is not used again.
        unsafe { (self.build.free)(self.pointer) }
    }
}
