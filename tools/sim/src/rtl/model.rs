//! The door to the C++ of hw/soc/sim/shim.cc.

use std::ffi::{CString, c_char, c_void};
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use cairn_base::{Error, ErrorKind, OfKind, Result};

use crate::Memories;
use crate::{Options, Signing};

/// What can be seen of the chip in one cycle. The fields are the outputs of `cairn_sim_top`.
/// Only `next_pc` and `drained` are the next cycle's.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Probes {
    pub stop_code: u32,
    pub fetch_addr: u32,
    pub access_addr: u32,
    pub access_data: u32,
    pub pc: u32,
    pub instruction: u32,
    pub trap_pc: u32,
    pub next_pc: u32,
    pub uart_ticks_per_bit: u16,
    pub phase: u8,
    pub stop: u8,
    pub access_bytes: u8,
    pub hash_busy: bool,
    pub bignum_busy: bool,
    pub uart_tx: bool,
    pub uart_idle: bool,
    pub uart_tx_tick: bool,
    pub uart_rx_tick: bool,
    pub uart_parity: bool,
    pub uart_odd: bool,
    pub uart_listening: bool,
    pub uart_has_room: bool,
    pub flash_fetch: bool,
    pub entered: bool,
    pub access: bool,
    pub access_write: bool,
    pub access_error: bool,
    pub issue: bool,
    pub asleep: bool,
    pub trapped: bool,
    pub returned: bool,
    pub may_wake: bool,
    pub may_wake_on_input: bool,
    pub takes_interrupts: bool,
    pub begins: bool,
    pub drained: bool,
}

/// The values of `Probes::stop`, from `cairn_soc_pkg::stop_e`.
pub(crate) mod stop {
    pub const NONE: u8 = 0;
    pub const HALT: u8 = 1;
    pub const EXIT: u8 = 2;
}

/// The operations of `cairn_debug_port`.
#[derive(Clone, Copy)]
pub(crate) enum Debug {
    Hold,
    CheckBits,
    WritePc,
    ReadCsr,
    ReadSram,
    WriteSram,
    Translate,
}

#[repr(C)]
struct Api {
    create: unsafe extern "C" fn(*const c_void, u8, bool, *const c_char) -> *mut c_void,
    step: unsafe extern "C" fn(*mut c_void, bool, *mut Probes),
    debug: unsafe extern "C" fn(*mut c_void, u8, u32, u32) -> u32,
    find_register: unsafe extern "C" fn(*mut c_void, u8) -> *mut u32,
    run_signer: unsafe extern "C" fn(*mut c_void, u64) -> u64,
    destroy: unsafe extern "C" fn(*mut c_void),
}

unsafe extern "C" {
    safe static Vlockstep_api: Api;
    safe static Vsingle_api: Api;
    safe static Vmasked_api: Api;
    safe static Vunmasked_api: Api;
}

/// The bench calls this for each word of each memory, at time zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn cairn_sim_word(contents: u64, address: u32) -> u32 {
    // SAFETY: `contents` is the reference that `Model::new` gave to `create`, which has not returned.
    let memories = unsafe { &*ptr::with_exposed_provenance::<Memories>(contents as usize) };
    memories.word(address)
}

/// A signing bench calls this at time zero, to start its randomness.
#[unsafe(no_mangle)]
extern "C" fn cairn_sim_seed() -> u64 {
    getrandom::u64().expect("the system has randomness")
}

/// One chip, just out of reset. It stays on the thread that made it, as Verilator requires.
pub(crate) struct Model {
    api: &'static Api,
    bench: *mut c_void,
    lockstep: bool,
}

impl Model {
    pub fn new(memories: &Memories, options: &Options, waveform: Option<&Path>) -> Result<Self> {
        let lockstep = options.lockstep && options.signing.is_none();
        let api = match options.signing {
            Some(Signing::Masked) => &Vmasked_api,
            Some(Signing::Unmasked) => &Vunmasked_api,
            None if lockstep => &Vlockstep_api,
            None => &Vsingle_api,
        };
        let waveform = waveform.map(writable_path).transpose()?;
        let waveform = waveform.as_ref().map_or(ptr::null(), |path| path.as_ptr());
        let contents = ptr::from_ref(memories).cast();
        let layer2 = memories.uses_layer2();
        // SAFETY: both pointers are valid during the call, and neither is used after it.
        let bench = unsafe { (api.create)(contents, options.flash_wait_states, layer2, waveform) };
        Ok(Self { api, bench, lockstep })
    }

    /// Runs one cycle, and returns what was seen in it.
    pub fn step(&mut self, uart_rx: bool) -> Probes {
        let mut probes = Probes::default();
        // SAFETY: the bench is alive, and `Probes` has the layout of the shim's struct.
        unsafe { (self.api.step)(self.bench, uart_rx, &mut probes) };
        probes
    }

    /// Runs the signing engine alone for as long as the core waits for it, up to `limit` cycles.
    pub fn run_signer(&mut self, limit: u64) -> u64 {
        // SAFETY: the bench is alive.
        unsafe { (self.api.run_signer)(self.bench, limit) }
    }

    pub fn register(&mut self, number: u8) -> u32 {
        match number {
            // SAFETY: the bench is alive, and has a word for each of these.
            1..32 => unsafe { *(self.api.find_register)(self.bench, number) },
            _ => 0,
        }
    }

    /// The core's logic sees it after the next cycle.
    pub fn set_register(&mut self, number: u8, value: u32) {
        assert!((1..32).contains(&number));
        let words = [value, self.debug(Debug::CheckBits, 0, value)];
        // SAFETY: the bench is alive, and with lockstep a register has two words.
        unsafe {
            let stored = (self.api.find_register)(self.bench, number);
            stored.copy_from(words.as_ptr(), 1 + usize::from(self.lockstep));
        }
    }

    pub fn debug(&mut self, operation: Debug, address: u32, data: u32) -> u32 {
        // SAFETY: the bench is alive.
        unsafe { (self.api.debug)(self.bench, operation as u8, address, data) }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the bench came from this table's `create`, and is not used again.
        unsafe { (self.api.destroy)(self.bench) }
    }
}

/// Verilator does not say why it cannot open a file, so that is found out here.
fn writable_path(path: &Path) -> Result<CString> {
    File::create(path).map_err(|error| {
        Error::of(ErrorKind::Io, format!("cannot write it: {error}")).in_file(path)
    })?;
    CString::new(path.as_os_str().as_bytes()).of_kind(ErrorKind::Io)
}
