//! Times Cairn beside its peers, on one thread and with no recomputation. `run.sh` runs it.

mod cairn;
mod peers;

use std::time::{Duration, Instant};

use slh_dsa::ParameterSet;

const MESSAGE: &[u8] = b"cairn";

/// Milliseconds to sign, and to verify.
type Times = [f64; 2];

/// The best of at least two runs, in milliseconds. Other work can only add to a time.
fn time<T>(mut job: impl FnMut() -> T) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 2 || start.elapsed() < Duration::from_millis(250) {
        let before = Instant::now();
        std::hint::black_box(job());
        times.push(before.elapsed().as_secs_f64() * 1e3);
    }
    times.into_iter().fold(f64::INFINITY, f64::min)
}

fn compare(set: ParameterSet) {
    let (ours, floor) = (cairn::times(set), cairn::floor(set));
    let peers = peers::ALL.map(|(name, times)| (name, times(set)));
    println!("\n{:<24} {:>10} {:>10}", set.name(), "sign ms", "verify ms");
    for (name, [sign, verify]) in peers.into_iter().chain([("Cairn", ours), ("floor", floor)]) {
        println!("  {name:<22} {sign:>10.2} {verify:>10.4}");
    }
    let best =
        [0, 1].map(|job| peers.iter().map(|(_, times)| times[job]).fold(f64::INFINITY, f64::min));
    for (name, slower, faster) in
        [("best peer / Cairn", best, ours), ("Cairn / floor", ours, floor)]
    {
        println!("  {name:<22} {:>10.2} {:>10.2}", slower[0] / faster[0], slower[1] / faster[1]);
    }
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| {
        words.is_empty()
            || words.iter().any(|given| word.to_lowercase().contains(&given.to_lowercase()))
    };
    ParameterSet::STANDARD.iter().copied().filter(|set| has(set.name())).for_each(compare);
    if has("own") {
        cairn::alone();
    }
}
