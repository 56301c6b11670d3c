//! `cairn-fault diff`.

use std::path::PathBuf;

use cairn_base::Result;
use cairn_cli::{Report, Status};
use cairn_fault::Finding;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the campaign on the old build
    #[arg(value_name = "OLD")]
    old: PathBuf,
    /// The same on the new one
    #[arg(value_name = "NEW")]
    new: PathBuf,
}

pub fn run(Arguments { old, new }: &Arguments) -> Result<Report> {
    let diff = cairn_fault::diff(old, new)?;
    let line = |state: &str, finding: &Finding, was: Option<&String>| {
        let was = was.map(|place| format!("; was {place}")).unwrap_or_default();
        let text = format!(
            "{state:<5}  {:<7}  {}  ({}{was})\n",
            finding.kind.to_string(),
            finding.title(),
            finding.example
        );
        (std::cmp::Reverse(finding.kind), text)
    };
    let mut lines: Vec<_> = (diff.new.iter().map(|it| line("new", it, None)))
        .chain(diff.fixed.iter().map(|it| line("fixed", it, None)))
        .chain(diff.same.iter().map(|it| line("same", &it.finding, it.was.as_ref())))
        .collect();
    lines.sort_by_key(|&(gravity, _)| gravity);

    let (new, fixed, same) = (diff.new.len(), diff.fixed.len(), diff.same.len());
    let mut text = format!("{new} new, {fixed} fixed and {same} the same.\n");
    text.extend(diff.caveats.iter().map(|caveat| format!("Note: {caveat}.\n")));
    text.extend(lines.into_iter().map(|(_, line)| line));
    Ok(Report::new(if new == 0 { Status::Done } else { Status::Rejected }, diff, text))
}
