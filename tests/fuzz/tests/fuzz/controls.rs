//! Deliberate faults, which the sanitizers must catch. Each runs in a child process.

use std::process::{Command, Output};

use rom_sys::bindings::kSramSizeBytes;

const EXCESS: &str = "CAIRN_FUZZ_EXCESS";

unsafe extern "C" {
    fn fault_stack(excess: u32) -> u32;
    fn fault_shift(excess: u32) -> u32;
    fn fault_last_member(excess: u32, buffers: *const u32) -> u32;
    fn words_clear(words: *mut u32, count: u32);
}

/// `action(0)` must pass, and `action(1)` must end its process with all of `report`.
fn control(report: &[&str], action: impl FnOnce(u32) -> u32) {
    if let Ok(excess) = std::env::var(EXCESS) {
        action(excess.parse().expect("0 or 1"));
        return;
    }
    let child = |excess: &str| -> Output {
        let mut command = Command::new(std::env::current_exe().expect("this program"));
        command.args(["--exact", std::thread::current().name().expect("the test's name")]);
        command.env(EXCESS, excess).output().expect("a child process")
    };
    let (harmless, faulty) = (child("0"), child("1"));
    assert!(harmless.status.success(), "{harmless:?}");
    let text = String::from_utf8_lossy(&faulty.stderr);
    assert!(
        !faulty.status.success() && report.iter().all(|part| text.contains(part)),
        "{faulty:?}"
    );
}

/// The faulty store is in the ROM's own code, so this also shows which copy of it was linked.
#[test]
fn an_overrun_on_the_stack_is_caught() {
    // SAFETY: the sanitizer stops the one access that is wrong.
    control(&["stack-buffer-overflow", "words_clear"], |excess| unsafe { fault_stack(excess) });
}

#[test]
fn an_undefined_shift_is_caught() {
    // SAFETY: it touches no memory.
    control(&["shift exponent 32"], |excess| unsafe { fault_shift(excess) });
}

#[test]
fn an_index_past_a_structs_last_member_is_caught() {
    let two_buffers = [0; 10];
    // SAFETY: even the wrong index is inside the array.
    let read = |excess| unsafe { fault_last_member(excess, two_buffers.as_ptr()) };
    control(&["index 4 out of bounds"], read);
}

#[test]
fn an_overrun_of_the_workspace_is_caught() {
    control(&["use-after-poison", "words_clear"], |excess| {
        let mut sram = vec![0u32; kSramSizeBytes as usize / 4];
        cairn_fuzz::fence_sram(sram.as_ptr().cast());
        // SAFETY: even the extra word is inside the vector.
        unsafe { words_clear(sram.as_mut_ptr(), cairn_fuzz::WORKSPACE_BYTES as u32 / 4 + excess) };
        excess
    });
}
