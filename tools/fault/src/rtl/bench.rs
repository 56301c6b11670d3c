//! The door to the C++ of hw/soc/fault/shim.cc.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::rc::Rc;
use std::{ptr, slice};

use cairn_sim::Memories;

/// The shim's `Variable`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Variable {
    name: *const c_char,
    data: *mut u8,
    element_bits: u32,
    element_bytes: u32,
    elements: u32,
    writable: bool,
    force_enable: *mut u8,
    force_value: *mut u8,
}

type Found = Vec<(String, Variable)>;

#[repr(C)]
struct Api {
    create: unsafe extern "C" fn(*const c_void, bool, *const c_char) -> *mut c_void,
    variables: unsafe extern "C" fn(*mut c_void, extern "C" fn(&mut Found, &Variable), &mut Found),
    settle: unsafe extern "C" fn(*mut c_void),
    tick: unsafe extern "C" fn(*mut c_void, u64),
    save: unsafe extern "C" fn(
        *mut c_void,
        extern "C" fn(&mut Vec<u8>, *const u8, usize),
        &mut Vec<u8>,
    ),
    restore: unsafe extern "C" fn(*mut c_void, *const u8, usize),
    destroy: unsafe extern "C" fn(*mut c_void),
}

unsafe extern "C" {
    safe static Vfault_lockstep_api: &'static Api;
    safe static Vfault_single_api: &'static Api;
}

/// One of a bench's variables. The same one in any bench of the same build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signal(usize);

/// One chip. It stays on the thread that made it, as Verilator requires.
pub(super) struct Bench {
    api: &'static Api,
    bench: *mut c_void,
    variables: Vec<Variable>,
    /// By their paths from the SoC, as in `u_gate.u_fsm.state_q`.
    names: BTreeMap<Rc<str>, Signal>,
}

impl Bench {
    /// Just out of reset.
    pub fn new(memories: &Memories, lockstep: bool, waveform: Option<&Path>) -> Self {
        extern "C" fn visit(found: &mut Found, variable: &Variable) {
            // SAFETY: the shim keeps the name alive during this call.
            let name = unsafe { CStr::from_ptr(variable.name) };
            found.push((name.to_string_lossy().into(), *variable));
        }
        let api = if lockstep { Vfault_lockstep_api } else { Vfault_single_api };
        let waveform = waveform.and_then(|path| CString::new(path.as_os_str().as_bytes()).ok());
        let waveform = waveform.as_ref().map_or(ptr::null(), |path| path.as_ptr());
        let mut found = Found::new();
        // SAFETY: every pointer is valid during its call, and none is used after it.
        let bench = unsafe {
            let bench =
                (api.create)(ptr::from_ref(memories).cast(), memories.uses_layer2(), waveform);
            (api.variables)(bench, visit, &mut found);
            bench
        };
        // Brackets would need quoting in a fault's id.
        let short = |path: &str| {
            let path = path.split_once("cairn_sim_top.").map_or(path, |(_, inner)| inner);
            path.trim_start_matches("u_soc.").replace('[', "_").replace(']', "").into()
        };
        let names =
            found.iter().enumerate().map(|(n, (path, _))| (short(path), Signal(n))).collect();
        Self { api, bench, variables: found.iter().map(|&(_, variable)| variable).collect(), names }
    }

    pub fn signal(&self, name: &str) -> Signal {
        *self.names.get(name).unwrap_or_else(|| panic!("hooks.vlt does not export {name}"))
    }

    /// Each variable that may be flipped, and its size in bits.
    pub fn registers(&self) -> impl Iterator<Item = (Rc<str>, u32)> {
        let variables = self.names.iter().map(|(name, signal)| (name, self.variables[signal.0]));
        let registers = variables.filter(|(_, it)| it.writable && it.force_enable.is_null());
        registers.map(|(name, it)| (name.clone(), it.elements * it.element_bits))
    }

    /// The low 64 bits of one element of an array, before any force.
    pub fn element(&self, signal: Signal, index: u32) -> u64 {
        let variable = &self.variables[signal.0];
        assert!(index < variable.elements);
        let (size, mut value) = (variable.element_bytes as usize, [0; 8]);
        // SAFETY: the element lies within the variable, which lives as long as the bench.
        let bytes =
            unsafe { slice::from_raw_parts(variable.data.add(index as usize * size), size) };
        value[..size.min(8)].copy_from_slice(&bytes[..size.min(8)]);
        u64::from_le_bytes(value)
    }

    pub fn get(&self, signal: Signal) -> u64 {
        self.element(signal, 0)
    }

    /// One bit of a variable of any width, before any force.
    pub fn bit(&self, signal: Signal, bit: u32) -> bool {
        let variable = &self.variables[signal.0];
        assert!(bit < variable.element_bits);
        // SAFETY: the byte lies within the variable, which lives as long as the bench.
        unsafe { *variable.data.add(bit as usize / 8) >> (bit % 8) & 1 != 0 }
    }

    pub fn is_forced(&self, wire: Signal) -> bool {
        // SAFETY: the pointer is null, or is to a variable that lives as long as the bench.
        unsafe { self.variables[wire.0].force_enable.as_ref() }.is_some_and(|&enable| enable != 0)
    }

    /// `part` picks the variable itself or one of the two, of the same shape, that force it.
    fn byte(&mut self, signal: Signal, part: fn(&Variable) -> *mut u8, bit: u32) -> (&mut u8, u8) {
        let variable = &self.variables[signal.0];
        let (element, bit) = (bit / variable.element_bits, bit % variable.element_bits);
        assert!(element < variable.elements && !part(variable).is_null());
        let offset = (element * variable.element_bytes + bit / 8) as usize;
        // SAFETY: the byte lies within the variable, and the bench is borrowed while it is in use.
        (unsafe { &mut *part(variable).add(offset) }, 1 << (bit % 8))
    }

    pub fn flip(&mut self, signal: Signal, bit: u32) {
        let (byte, mask) = self.byte(signal, |variable| variable.data, bit);
        *byte ^= mask;
    }

    /// `None` releases the bit, and leaves no trace in a snapshot.
    pub fn force(&mut self, signal: Signal, bit: u32, value: Option<bool>) {
        let set =
            |(byte, mask): (&mut u8, u8), on| *byte = if on { *byte | mask } else { *byte & !mask };
        set(self.byte(signal, |variable| variable.force_enable, bit), value.is_some());
        set(self.byte(signal, |variable| variable.force_value, bit), value == Some(true));
    }

    /// Lets a flip or a force spread through the logic.
    pub fn settle(&mut self) {
        // SAFETY: the bench is alive.
        unsafe { (self.api.settle)(self.bench) }
    }

    pub fn tick(&mut self, cycle: u64) {
        // SAFETY: the bench is alive.
        unsafe { (self.api.tick)(self.bench, cycle) }
    }

    pub fn save(&self) -> Snapshot {
        extern "C" fn append(sink: &mut Vec<u8>, bytes: *const u8, count: usize) {
            // SAFETY: the shim gives its own buffer, and how much of it is filled.
            sink.extend_from_slice(unsafe { slice::from_raw_parts(bytes, count) });
        }
        let mut bytes = Vec::new();
        // SAFETY: the bench is alive.
        unsafe { (self.api.save)(self.bench, append, &mut bytes) };
        Snapshot(bytes.into())
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        // SAFETY: the bench is alive. Verilator checks that the bytes are from the same model.
        unsafe { (self.api.restore)(self.bench, snapshot.0.as_ptr(), snapshot.0.len()) }
    }
}

/// The whole state of a bench.
#[derive(PartialEq, Eq)]
pub(super) struct Snapshot(Box<[u8]>);

impl Drop for Bench {
    fn drop(&mut self) {
        // SAFETY: the bench came from this table's `create`, and is not used again.
        unsafe { (self.api.destroy)(self.bench) }
    }
}
