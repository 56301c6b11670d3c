//! What is timed, and how.

use std::time::{Duration, Instant};

pub const MESSAGE: &[u8] = b"cairn";

/// Milliseconds to sign, and to verify.
pub type Times = [f64; 2];

/// The best of at least two runs, in milliseconds. Other work can only add to a time.
pub fn time<T>(mut job: impl FnMut() -> T) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 2 || start.elapsed() < Duration::from_millis(250) {
        let before = Instant::now();
        std::hint::black_box(job());
        times.push(before.elapsed().as_secs_f64() * 1e3);
    }
    times.into_iter().fold(f64::INFINITY, f64::min)
}
