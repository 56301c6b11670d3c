//! Generated images and devices, against the plain statement of the policy. Case N comes from
//! seed N.

use std::collections::BTreeMap;

use crate::run::*;
use cairn_sweep::either;
use cairn_test_cases::*;
use rayon::prelude::*;

/// Every fault that a boot decision can end in, and both slots.
const DISTINCT_VERDICTS: usize = 21;

fn cases(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |count| count.parse().expect("a number of cases"))
}

#[test]
fn the_rom_gives_the_policys_verdict() {
    let run = |seed| {
        let Case { a, b, device } = Case::from_seed(seed);
        let verdict = on_host(&flash(a.as_ref(), b.as_ref()), &device);
        assert_eq!(verdict, policy_verdict(a.as_ref(), b.as_ref(), &device), "case {seed}");
        format!("{verdict:08x?}")
    };
    let verdicts: Vec<_> =
        (0..cases("CAIRN_HOST_CASES", either(1_500, 10_000))).into_par_iter().map(run).collect();

    let mut counts = BTreeMap::new();
    for verdict in &verdicts {
        *counts.entry(verdict).or_insert(0) += 1;
    }
    println!("{} cases: {counts:?}", verdicts.len());
    assert_eq!(counts.len(), DISTINCT_VERDICTS);
}

#[test]
fn the_rtl_gives_the_same_verdict() {
    (0..cases("CAIRN_RTL_CASES", either(8, 40))).into_par_iter().for_each(|seed| {
        let Case { a, b, device } = Case::from_seed(seed);
        let (a, b) = (a.as_ref(), b.as_ref());
        assert_eq!(on_both(a, b, &device), policy_verdict(a, b, &device), "case {seed}");
    });
}
