//! Times Cairn beside its peers, on one thread and with no recomputation. `run.sh` runs it.
//! It prints tables in Markdown.

mod cairn;
mod peers;
mod timing;

use slh_dsa::ParameterSet;
use timing::Times;

/// The sets whose every figure is shown.
const DETAILED: [ParameterSet; 2] = [ParameterSet::SHA2_128S, ParameterSet::SHAKE_128S];

fn short_name(set: ParameterSet) -> &'static str {
    set.name().trim_start_matches("SLH-DSA-")
}

/// Prints a row, and returns the times that are behind it.
fn compare(set: ParameterSet) -> Vec<(&'static str, Times)> {
    let (ours, floor) = (cairn::times(set), cairn::floor(set));
    let peers = peers::ALL.map(|(name, times)| (name, times(set)));
    let [sign, verify] = [0, 1].map(|job| {
        let best = peers.iter().map(|(_, times)| times[job]).fold(f64::INFINITY, f64::min);
        format!("{:.2} | {:.2}", best / ours[job], ours[job] / floor[job])
    });
    println!("| {} | {:.1} | {sign} | {:.3} | {verify} |", short_name(set), ours[0], ours[1]);
    peers.into_iter().chain([("Cairn", ours), ("Floor", floor)]).collect()
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).map(|word| word.to_lowercase()).collect();
    let is_wanted = |set: &ParameterSet| {
        words.is_empty() || words.iter().any(|word| set.name().to_lowercase().contains(word))
    };
    let ratios = "Best peer / Cairn | Cairn / floor";
    println!("| Set | Sign, ms | {ratios} | Verify, ms | {ratios} |\n|---|{}", "--:|".repeat(6));
    let sets = ParameterSet::STANDARD.iter().copied().filter(is_wanted);
    let measured: Vec<_> = sets.map(|set| (set, compare(set))).collect();

    for (set, rows) in measured.into_iter().filter(|(set, _)| DETAILED.contains(set)) {
        println!("\n| {} | Sign, ms | Verify, ms | Each of 64 in bulk |", short_name(set));
        println!("|---|--:|--:|--:|");
        for (name, [sign, verify]) in rows {
            println!("| {name} | {sign:.1} | {verify:.3} | |");
        }
        cairn::print_rows(set);
    }
}
