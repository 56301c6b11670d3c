//! One fault of a campaign, run again with no short cut.

use std::path::Path;

use cairn_base::{Error, Result, without_pin};
use cairn_iss::Fault;
use cairn_sim::Recordings;
use serde::Serialize;

use crate::campaign::folder::Folder;
use crate::space::Space;
use crate::subject::Subject;
use crate::{Engine, Outcome, Settings};

/// How much of the trace is kept at each end. A file gets all of it.
const TRACE_ENDS: usize = 12;

#[derive(Serialize)]
#[non_exhaustive]
pub struct Replay {
    pub id: String,
    pub scenario: String,
    pub outcome: Outcome,
    pub fault_free: Outcome,
    /// The instruction that was running: its address, its bits and its place in the source.
    pub instruction: String,
    /// A bypass may have this too.
    pub steered: Option<Steered>,
    /// From the fault on, with `...` for the middle of a long one.
    pub trace: Vec<String>,
    /// What came of the fault in the waveform, if that took another engine than the campaign's.
    pub waveform_outcome: Option<Outcome>,
}

/// Where the attacker's bytes took hold of a run.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Steered {
    pub how: String,
    /// Instructions since reset.
    pub time: u64,
    pub instruction: String,
}

/// `id` may be any fault that the campaign could have tried.
pub fn replay(
    folder: &Path,
    id: &str,
    trace_file: Option<&Path>,
    waveform: Option<&Path>,
) -> Result<Replay> {
    let folder = Folder(folder);
    let (plan, _) = folder.plan()?;
    let program = folder.program(&plan)?;
    let unknown = || {
        let id = without_pin(id);
        let problem = format!(
            "it has no fault {id:?}\nThe report and results.json give ids, such as 0:1234:skip."
        );
        Error::new(problem).in_file(folder.0)
    };
    let (number, rest) = id.split_once(':').ok_or_else(unknown)?;
    let number: usize = number.parse().map_err(|_| unknown())?;
    let boot = plan.boots.get(number).ok_or_else(unknown)?;
    let mut subject = plan.subject(&program, number)?;
    let fault = find(&subject, &plan.settings, rest).ok_or_else(unknown)?;

    let files = folder.files();
    let inputs = files.each_ref().map(|file| file.as_path());
    let recordings = Recordings::new(trace_file, waveform, &inputs)?;
    let on_rtl = Settings { engine: Engine::Rtl, ..plan.settings.clone() };
    let on_rtl = (waveform.is_some() && plan.settings.engine != Engine::Rtl)
        .then(|| on_rtl.completed(plan.format))
        .transpose()?;
    let mut rtl = (on_rtl.as_ref())
        .map(|settings| Subject::new(&program, &boot.scenario, settings, plan.format))
        .transpose()?;

    // A ROM without debug information still has its symbols.
    let sources = [folder.rom(), folder.second_stage()].map(addr2line::Loader::new);
    let describe = |pc: u32| {
        let location =
            sources.iter().flatten().find_map(|sources| sources.find_location(pc.into()).ok()?);
        let line = location.and_then(|at| {
            Some(format!("  {}:{}", at.file?.trim_start_matches("./").escape_debug(), at.line?))
        });
        format!(
            "{pc:08x}  {:>8}  {}{}",
            program.bits_at(pc),
            program.function_at(pc),
            line.unwrap_or_default()
        )
    };
    let line = |&(time, pc): &(u64, u32)| format!("{time:>8}  {}", describe(pc));

    let mut steps = Vec::new();
    let (ending, waveform_outcome) = recordings.record(|trace, waveform| {
        let ending = subject.trace(&fault, &mut |step| steps.push(step), waveform)?;
        if let Some(trace) = trace {
            let written = steps.iter().try_for_each(|step| writeln!(trace, "{}", line(step)));
            written.map_err(Error::new)?;
        }
        let Some(rtl) = &mut rtl else { return Ok((ending, None)) };
        let ending_on_rtl = rtl.trace(&fault, &mut |_| {}, waveform)?;
        Ok((ending, Some(rtl.judge(&ending_on_rtl))))
    })?;

    let (start, rest) = steps.split_at(steps.len().min(TRACE_ENDS));
    let (middle, end) = rest.split_at(rest.len().saturating_sub(TRACE_ENDS));
    let gap = (!middle.is_empty()).then(|| format!("{:>8}", "..."));
    Ok(Replay {
        id: id.into(),
        scenario: boot.scenario.name().into(),
        outcome: subject.judge(&ending),
        fault_free: subject.fault_free(),
        instruction: describe(subject.steps()[subject.step_of(&fault)].pc),
        steered: ending.seen.steered.map(|steering| Steered {
            how: steering.event.title().into(),
            time: steering.at,
            instruction: describe(steering.pc),
        }),
        trace: start.iter().map(line).chain(gap).chain(end.iter().map(line)).collect(),
        waveform_outcome,
    })
}

fn find(subject: &Subject, settings: &Settings, id: &str) -> Option<Fault> {
    let mut spaces =
        settings.models.iter().flat_map(|&model| Space::all(subject, "", model, settings));
    spaces.find_map(|space| space.find(subject, id))
}
