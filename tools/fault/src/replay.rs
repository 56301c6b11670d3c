//! One fault of a campaign, run again with no short cut.

use std::collections::VecDeque;
use std::path::Path;

use cairn_base::{Error, Result, bail, without_pin};
use cairn_iss::Fault;
use cairn_sim::Recordings;
use serde::Serialize;

use crate::campaign::folder::Folder;
use crate::listing::assembly;
use crate::space::Space;
use crate::subject::Subject;
use crate::{Engine, Model, Outcome, Settings, pairs};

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
    /// That instruction, disassembled.
    pub assembly: String,
    /// The same two for the second fault of a pair.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second: Option<[String; 2]>,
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

/// The two ends of a trace.
#[derive(Default)]
struct Ends {
    start: Vec<(u64, u32)>,
    has_gap: bool,
    end: VecDeque<(u64, u32)>,
}

impl Ends {
    fn push(&mut self, step: (u64, u32)) {
        if self.start.len() < TRACE_ENDS {
            return self.start.push(step);
        }
        self.end.push_back(step);
        self.has_gap |= self.end.len() > TRACE_ENDS && self.end.pop_front().is_some();
    }
}

/// `id` may be any fault, or pair, that the campaign could have tried.
pub fn replay(
    folder: &Path,
    id: &str,
    trace_file: Option<&Path>,
    waveform: Option<&Path>,
) -> Result<Replay> {
    let folder = Folder(folder);
    let plan = folder.definition()?.plan;
    let system = folder.system(&plan)?;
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
    let mut subject = plan.subject(&system, number)?;
    let (first_id, second_id) = pairs::split(rest);
    let (model, fault) = find(&subject, &plan.settings, first_id).ok_or_else(unknown)?;
    let struck = subject.steps()[subject.step_of(&fault)].clone();
    let second = second_id.map(|id| {
        let sequel = subject.iss.begin_pairs(&fault);
        let second = pairs::find(model, &sequel, id).filter(|_| plan.settings.has_pairs())?;
        Some((sequel.steps[(second.at - sequel.start) as usize].clone(), second))
    });
    let (struck_again, second) = second.map(|it| it.ok_or_else(unknown)).transpose()?.unzip();

    let is_for_rtl =
        model.rules().engines.contains(&Engine::Rtl) && second.is_none() && plan.target.is_none();
    if waveform.is_some() && !is_for_rtl {
        bail!(Usage, "a waveform needs the RTL, which cannot take this fault\nUse --trace.");
    }
    let files = folder.files();
    let inputs = files.each_ref().map(|file| file.as_path());
    let recordings = Recordings::new(trace_file, waveform, &inputs)?;
    let models = vec![model];
    let on_rtl = Settings { engine: Engine::Rtl, models, faults: None, ..plan.settings.clone() };
    let on_rtl = (waveform.is_some() && plan.settings.engine != Engine::Rtl)
        .then(|| on_rtl.completed(plan.format))
        .transpose()?;
    let mut rtl = (on_rtl.as_ref())
        .map(|settings| Subject::new(&system, &boot.scenario, settings, plan.format))
        .transpose()?;

    let sources = folder.sources();
    let describe = |pc: u32| {
        let line = sources.line_of(pc).map(|line| format!("  {line}")).unwrap_or_default();
        format!("{pc:08x}  {:>8}  {}{line}", system.bits_at(pc), system.function_at(pc))
    };

    let mut ends = Ends::default();
    let (ending, waveform_outcome) = recordings.record(|mut trace, waveform| {
        let (mut written, mut known) = (Ok(()), foldhash::HashMap::default());
        let mut tracer = |(time, pc)| {
            ends.push((time, pc));
            if let (Some(trace), Ok(())) = (&mut trace, &written) {
                let place = known.entry(pc).or_insert_with(|| describe(pc));
                written = writeln!(trace, "{time:>8}  {place}");
            }
        };
        let ending = subject.trace((&fault, second.as_ref()), &mut tracer, waveform)?;
        written.map_err(Error::new)?;
        let Some(rtl) = &mut rtl else { return Ok((ending, None)) };
        let ending_on_rtl = rtl.trace((&fault, None), &mut |_| {}, waveform)?;
        Ok((ending, Some(rtl.judge(&ending_on_rtl))))
    })?;

    let line = |&(time, pc): &(u64, u32)| format!("{time:>8}  {}", describe(pc));
    let gap = ends.has_gap.then(|| format!("{:>8}", "..."));
    Ok(Replay {
        id: id.into(),
        scenario: boot.scenario.name().into(),
        outcome: subject.judge(&ending),
        fault_free: subject.fault_free(),
        instruction: describe(struck.pc),
        assembly: assembly(struck.pc, struck.raw),
        second: struck_again.map(|step| [describe(step.pc), assembly(step.pc, step.raw)]),
        steered: ending.seen.steered.map(|steering| Steered {
            how: steering.event.title().into(),
            time: steering.at,
            instruction: describe(steering.pc),
        }),
        trace: ends.start.iter().map(line).chain(gap).chain(ends.end.iter().map(line)).collect(),
        waveform_outcome,
    })
}

fn find(subject: &Subject, settings: &Settings, id: &str) -> Option<(Model, Fault)> {
    let name = id.split(':').nth(1)?;
    let &model = settings.models.iter().find(|model| model.rules().name == name)?;
    let spaces = Space::all(subject, "", model, settings);
    Some((model, spaces.iter().find_map(|space| space.find(subject, id))?))
}
