//! `faults.csv`: a row for each run, in the plan's order.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use cairn_base::{Error, Result};
use cairn_formats::user_files::Output;
use foldhash::HashMap;

use super::journal;
use super::plan::Plan;
use crate::listing::Sources;
use crate::system::System;

const HEADINGS: [&str; 6] = ["id", "scenario", "model", "region", "outcome", "detail"];
const PLACE_HEADINGS: [&str; 4] = ["address", "function", "file", "line"];

/// A spreadsheet takes a cell that starts with one of these for a formula, quoted or not.
fn as_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// From the rows in the journal.
pub(super) fn write(
    path: &Path,
    journal: &Path,
    (system, plan, sources): (&System, &Plan, &Sources),
) -> Result<()> {
    let mut offsets = BTreeMap::new();
    journal::read(journal, |entry, offset| {
        offsets.extend(entry.rows.map(|_| (entry.batch, offset)));
        Ok(())
    })?;

    let mut output = Output::new(path, &[])?;
    // With every text in quotes, no reader's other separator can start a cell inside one.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(&mut output);
    let failure = |error: csv::Error| Error::new(error).in_file(path);
    let second = PLACE_HEADINGS.iter().filter(|_| plan.settings.has_pairs());
    let first = HEADINGS.iter().chain(&PLACE_HEADINGS).map(|name| name.to_string());
    table
        .write_record(first.chain(second.map(|name| format!("second_{name}"))))
        .map_err(failure)?;

    let mut places: HashMap<u32, [String; 4]> = HashMap::default();
    let place = |&pc: &u32| {
        let (file, line) =
            sources.line_of(pc).map(|it| (it.file, it.line.to_string())).unwrap_or_default();
        [format!("{pc:#x}"), as_text(system.function_at(pc)).into(), as_text(&file).into(), line]
    };
    for batch in plan.batches() {
        let Some(&offset) = offsets.get(&batch.number) else { continue };
        let part = &plan.parts[batch.part];
        let scenario = as_text(plan.boots[part.scenario].scenario.name());
        let (model, region) = (part.model.rules().name, part.region.title());
        for (id, addresses, kind, detail) in
            journal::read_at(journal, offset)?.rows.unwrap_or_default()
        {
            for &pc in &addresses {
                places.entry(pc).or_insert_with_key(place);
            }
            let (id, kind, detail) = (as_text(&id), kind.to_string(), as_text(&detail));
            let cells = addresses.iter().flat_map(|pc| &places[pc]).map(String::as_str);
            let row = [&*id, &scenario, model, region, &kind, &detail].into_iter().chain(cells);
            table.write_record(row).map_err(failure)?;
        }
    }
    table.flush().map_err(|error| failure(error.into()))?;
    drop(table);
    output.keep()
}
