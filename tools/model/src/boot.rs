//! Runs the ROM's boot decision, compiled for the host, over the model; and a second stage's.

use std::cell::RefCell;
use std::ffi::c_void;

use rom_sys::Otp;
use rom_sys::Slot;
use rom_sys::bindings::*;

use crate::{Chip, Guards, second_stage_settings};

/// Where a boot would start its firmware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    pub slot: Slot,
    /// An offset into the slot.
    pub entry_point: u32,
}

/// How a boot ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The error is the unredacted fault.
    pub verdict: Result<Entry, u32>,
    /// If the image that booted is a second stage: what that made of the owner's.
    pub owner: Option<Result<Entry, u32>>,
    pub console: String,
}

/// One access by the ROM to a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transfer {
    pub address: u32,
    pub is_write: bool,
    /// Of a write, before the device takes it; of a read, before the ROM does.
    pub data: u32,
    /// Set this to keep a write from the device.
    pub lost: bool,
}

struct Session {
    chip: Chip,
    probe: Box<dyn FnMut(&mut Transfer)>,
    /// The first bus error, on which the real core would have trapped.
    trap: Option<u32>,
}

thread_local! {
    /// The C code has no context argument, so its bus finds the chip here.
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

fn with_session<T>(action: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| action(session.as_mut().expect("a boot is in progress")))
}

#[unsafe(no_mangle)]
extern "C" fn bus_read(address: u32) -> u32 {
    with_session(|session| {
        let Some(data) = session.chip.read(address) else {
            session.trap.get_or_insert(kErrorLoadAccess);
            return 0;
        };
        let mut transfer = Transfer { address, is_write: false, data, lost: false };
        (session.probe)(&mut transfer);
        transfer.data
    })
}

#[unsafe(no_mangle)]
extern "C" fn bus_write(address: u32, data: u32) {
    with_session(|session| {
        let mut transfer = Transfer { address, is_write: true, data, lost: false };
        (session.probe)(&mut transfer);
        if !transfer.lost && session.chip.write(transfer.address, transfer.data).is_none() {
            session.trap.get_or_insert(kErrorStoreAccess);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn sram_pointer(address: u32) -> *mut c_void {
    with_session(|session| session.chip.memories().sram_pointer(address).cast())
}

#[unsafe(no_mangle)]
extern "C" fn sram_address(pointer: *const c_void) -> u32 {
    with_session(|session| session.chip.memories().sram_address(pointer.cast()))
}

/// The ROM's word is not enough: as on the chip, the gate must let the first instruction through.
fn first_fetch(chip: &mut Chip) -> Result<Entry, u32> {
    let address = chip.read(kGateBase + offset!(gate_t, ACCEPTED_ENTRY));
    let address = address.filter(|&address| chip.enter(address)).ok_or(kErrorInstructionAccess)?;
    let slot = if address < kFlashBase + kSlotSizeBytes { Slot::A } else { Slot::B };
    Ok(Entry { slot, entry_point: address % kSlotSizeBytes })
}

/// Boots a chip with these contents. Flash beyond the end of `flash` is erased.
pub fn boot(flash: &[u8], otp: &Otp) -> Outcome {
    boot_probed(flash, otp, |_| {})
}

/// The same, with a probe on the bus that sees each transfer and may corrupt it. The probe must not
/// panic or start another boot.
pub fn boot_probed(flash: &[u8], otp: &Otp, probe: impl FnMut(&mut Transfer) + 'static) -> Outcome {
    let chip = Chip::with_layer2(flash, otp, Some(Guards::ALL));
    SESSION.set(Some(Session { chip, probe: Box::new(probe), trap: None }));

    // SAFETY: it only uses the bus.
    unsafe { console_banner() };
    let verdict = decide(false);
    let is_second_stage = |entry: &Entry| {
        let slot = flash.get(entry.slot as usize * kSlotSizeBytes as usize..);
        slot.and_then(second_stage_settings).is_some()
    };
    let owner = verdict.ok().filter(is_second_stage).map(|entry| {
        with_session(|session| start_second_stage(&mut session.chip, entry.slot));
        decide(true)
    });

    let console = with_session(|session| String::from_utf8_lossy(session.chip.console()).into());
    SESSION.take();
    Outcome { verdict, owner, console }
}

/// What the ROM's hand-off and that stage's first instructions do to the devices.
fn start_second_stage(chip: &mut Chip, slot: Slot) {
    let window = CONTROL__WINDOW__ENABLE_bm | (slot as u32) << CONTROL__WINDOW__SLOT_bp;
    chip.write(kControlBase + offset!(control_t, WINDOW), window).expect("it is a register");
    chip.write(kGateBase + offset!(gate_t, REARM), 0).expect("it is a register");
}

fn decide(is_second_stage: bool) -> Result<Entry, u32> {
    // SAFETY: the C code touches only its stack, its thread's choice and the session's SRAM, which
    // stays in place until the session is taken.
    let status = unsafe {
        stage_choose(is_second_stage);
        let status = boot_decide();
        stage_choose(false);
        status
    };
    let verdict = with_session(|session| match session.trap {
        Some(trap) => Err(trap),
        None if status == kErrorOk => first_fetch(&mut session.chip),
        None => Err(status),
    });
    if let Err(fault) = verdict {
        // SAFETY: it only uses the bus.
        unsafe { console_fault(fault) };
    }
    verdict
}
