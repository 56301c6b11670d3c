//! What AddressSanitizer needs to be told.

use std::ffi::{c_char, c_void};

use rom_sys::bindings::kSramSizeBytes;

/// The bound that rom/boot/boot.c asserts.
pub const WORKSPACE_BYTES: usize = 0xc00;

unsafe extern "C" {
    fn sram_pointer(address: u32) -> *mut c_void;
    safe fn __asan_poison_memory_region(start: *const c_void, bytes: usize);
}

/// The leak check needs ptrace, which containers often forbid, and the ROM has no heap.
#[unsafe(no_mangle)]
extern "C" fn __asan_default_options() -> *const c_char {
    c"detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16".as_ptr()
}

/// SRAM is one allocation, inside which no overrun would show. So all of it is fenced off but the
/// ROM's workspace, at its start.
pub fn fence_sram(start: *const c_void) {
    let rest = kSramSizeBytes as usize - WORKSPACE_BYTES;
    __asan_poison_memory_region(start.wrapping_byte_add(WORKSPACE_BYTES), rest);
}

#[unsafe(no_mangle)]
extern "C" fn fenced_sram_pointer(address: u32) -> *mut c_void {
    // SAFETY: it only computes a pointer, and only the ROM calls this, during a boot.
    let pointer = unsafe { sram_pointer(address) };
    fence_sram(pointer);
    pointer
}
