//! A line now and then, while a run is long and its console is silent.

use std::io::Write;
use std::time::{Duration, Instant};

use cairn_sim::{Progress, Symbols};

const FIRST_SILENCE: Duration = Duration::from_secs(5);
/// An ordinary boot takes fewer, and so prints the same on a busy machine.
const QUIET_CYCLES: u64 = 500_000;

pub fn reporter(symbols: &Symbols) -> impl FnMut(Progress) {
    let (mut since, mut silence, mut console_bytes) = (Instant::now(), FIRST_SILENCE, 0);
    move |Progress { cycles, pc, console_bytes: now, .. }| {
        if std::mem::replace(&mut console_bytes, now) != now {
            since = Instant::now();
        } else if since.elapsed() >= silence && cycles > QUIET_CYCLES {
            (since, silence) = (Instant::now(), silence + FIRST_SILENCE);
            let name = symbols.name(pc).map(|name| format!(" ({name})")).unwrap_or_default();
            // Nothing depends on whether this is seen.
            let _ =
                writeln!(std::io::stderr(), "still running: cycle {cycles}, at {pc:#010x}{name}");
        }
    }
}
