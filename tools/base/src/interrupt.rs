//! Ctrl-C and its like end a program at once, unless it is at a step that must be finished.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static DEFERRALS: Mutex<usize> = Mutex::new(0);
/// Whether `DEFERRALS` is zero. A signal's handler cannot take a lock.
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The number of the signal that has come, or zero.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// For a program's `main`. Without it, as in a library's caller, [`defer`] has no effect.
pub fn install_handlers() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&it| has_default_action(it)) {
        flag::register_usize(signal, PENDING.clone(), signal as usize)?;
        flag::register_conditional_default(signal, ENDS_AT_ONCE.clone())?;
    }
    Ok(())
}

/// `nohup` and a script's `&` start a program with signals ignored, and they must stay so.
fn has_default_action(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    ["SigIgn:", "SigCgt:"].into_iter().all(|field| {
        let mask = status.lines().find_map(|line| line.strip_prefix(field));
        let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        mask.is_some_and(|mask| mask & (1 << (signal - 1)) == 0)
    })
}

/// While any of these lives, a signal waits. It ends the program when the last is dropped.
#[must_use]
pub struct Deferral(());

pub fn defer() -> Deferral {
    let mut deferrals = DEFERRALS.lock().unwrap_or_else(PoisonError::into_inner);
    *deferrals += 1;
    ENDS_AT_ONCE.store(false, SeqCst);
    Deferral(())
}

/// Whether a signal waits. Long work under a [`Deferral`] must ask, and stop if so.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut deferrals = DEFERRALS.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals -= 1;
        ENDS_AT_ONCE.store(*deferrals == 0, SeqCst);
        if *deferrals == 0 && is_pending() {
            // By the signal itself, so that a shell stops its script too. This does not return.
            let _ = low_level::emulate_default_handler(PENDING.load(SeqCst) as i32);
        }
    }
}
