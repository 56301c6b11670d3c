//! The findings of two campaigns, side by side. Times and addresses change with every build, so
//! only the source says whether two findings are one.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use cairn_base::Result;
use serde::Serialize;

use crate::campaign::folder::Folder;
use crate::campaign::plan::Plan;
use crate::{Finding, Place, Results, Shard};

#[derive(Serialize)]
#[non_exhaustive]
pub struct Diff {
    pub new: Vec<Finding>,
    /// In the old campaign alone.
    pub fixed: Vec<Finding>,
    pub same: Vec<Kept>,
    /// Why a finding may have come or gone although the code has not changed.
    pub caveats: Vec<String>,
}

/// A finding of the new campaign that the old one had too.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Kept {
    #[serde(flatten)]
    pub finding: Finding,
    /// Where it was, if that is not where it is.
    pub was: Option<String>,
}

/// Two builds may be in two folders, so only a file's own name counts.
fn line_of(place: &Place) -> String {
    let Some(source) = &place.source else { return format!("{:#x}", place.address) };
    format!("{}:{}", source.file.rsplit(['/', '\\']).next().unwrap_or_default(), source.line)
}

fn mnemonic_of(place: &Place) -> String {
    place.assembly.split(' ').next().unwrap_or_default().into()
}

type Trait = fn(&Place) -> String;

/// Each is tried in turn on the findings that are left. An edit moves the lines below it, so the
/// second takes a function's findings on one kind of instruction in their order.
const LIKENESSES: [&[Trait]; 3] = [&[line_of, mnemonic_of], &[mnemonic_of], &[line_of]];

pub fn diff(old: &Path, new: &Path) -> Result<Diff> {
    let ((old_plan, old), (new_plan, new)) = (Folder(old).results()?, Folder(new).results()?);
    let caveats = caveats([&old_plan, &new_plan], [&old, &new]);
    let mut fixed: Vec<Option<Finding>> = old.findings.into_iter().map(Some).collect();
    let mut pairs: Vec<(Finding, Option<Finding>)> =
        new.findings.into_iter().map(|finding| (finding, None)).collect();
    for traits in LIKENESSES {
        let key = |finding: &Finding| {
            let of = |it: &Place| (it.function.clone(), traits.iter().map(|of| of(it)).collect());
            (finding.kind, finding.places.iter().map(of).collect::<Vec<(String, Vec<String>)>>())
        };
        let mut waiting: BTreeMap<_, VecDeque<&mut Option<Finding>>> = BTreeMap::new();
        for old in &mut fixed {
            if let Some(key) = old.as_ref().map(key) {
                waiting.entry(key).or_default().push_back(old);
            }
        }
        for (new, old) in pairs.iter_mut().filter(|(_, old)| old.is_none()) {
            *old = waiting.get_mut(&key(new)).and_then(|alike| alike.pop_front()?.take());
        }
    }

    let fixed = fixed.into_iter().flatten().collect();
    let mut diff = Diff { new: Vec::new(), fixed, same: Vec::new(), caveats };
    for (finding, old) in pairs {
        let Some(old) = old else {
            diff.new.push(finding);
            continue;
        };
        let has_moved = old.places.iter().map(line_of).ne(finding.places.iter().map(line_of));
        diff.same.push(Kept { finding, was: has_moved.then(|| old.title()) });
    }
    Ok(diff)
}

fn caveats([old, new]: [&Plan; 2], results: [&Results; 2]) -> Vec<String> {
    let names = |plan: &'_ Plan| -> Vec<String> {
        let boots = plan.boots.iter().filter(|_| plan.target.is_none());
        boots.map(|boot| boot.scenario.name().into()).collect()
    };
    let mut caveats = Vec::new();
    if (&old.settings, names(old), old.format) != (&new.settings, names(new), new.format) {
        caveats.push("the campaigns differ in their settings, scenarios or format".into());
    }
    for (which, results) in ["old", "new"].into_iter().zip(results) {
        if results.shard != Shard::WHOLE || results.space() != results.total.into() {
            caveats.push(format!("the {which} campaign tried {}", results.share_tried()));
        }
        if results.fault_free_failures().next().is_some() {
            caveats.push(format!("the {which} campaign fails with no fault at all"));
        }
    }
    caveats
}
