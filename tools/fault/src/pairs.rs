//! The second faults that a campaign tries after a first one. They are taken from the run with that
//! fault, which may reach code that the run with none never does.

use cairn_iss::{Fault, Sequel};
use foldhash::HashMap;

use crate::model::time_of;
use crate::region::{self, Region};
use crate::space::{Space, stratified};
use crate::subject::Subject;
use crate::{Engine, Model, Settings};

/// An instruction that runs more often than this after a first fault is in a loop that has run away.
/// No decisive instruction of the ROM does so without a fault.
pub(crate) const RUNAWAY_RUNS: u32 = 2048;
/// Where every pair is tried, a second fault strikes only this many of its runs, at each end.
pub(crate) const RUNAWAY_ENDS: u32 = 64;
/// If the first fault makes the run hang, the second strikes only this many instructions after it.
/// Each of the million others would run on to the cut-off.
pub(crate) const STEPS_OF_A_HANG: usize = 1024;

/// Of a sample, for one first fault.
const MAX_SECONDS: u64 = 1 << 20;

/// In order of time.
pub(crate) struct Seconds {
    pub faults: Vec<Fault>,
    /// How many more there are in loops that have run away.
    pub left_out: u64,
}

/// `first` is the space's `choice`th.
pub(crate) fn seconds(
    subject: &Subject,
    settings: &Settings,
    (space, choice): (&Space, u64),
    first: &Fault,
    sequel: &Sequel,
) -> Seconds {
    let (model, steps) = (space.model, &sequel.steps);
    let (earlier, struck) =
        (&subject.steps()[..=first.at as usize], &subject.steps()[first.at as usize]);
    let mut members = region::wanted(subject.system, settings, model, [earlier, steps]);
    let count = |step: usize| model.count(&steps[step], Engine::Iss);
    let fault = |step: usize, index| Fault {
        at: sequel.start + step as u64,
        effect: model.effect(&steps[step], Engine::Iss, index),
    };
    let (mut faults, mut left_out) = (Vec::new(), 0);
    match space.region {
        Region::Repeats => {
            let again = steps.iter().position(|step| step.pc == struck.pc);
            let offered =
                again.into_iter().flat_map(|at| (0..count(at)).map(move |n| fault(at, n)));
            faults.extend(offered.into_iter().find(|fault| fault.effect == first.effect));
        }
        Region::DecisivePairs => {
            region::keep_decisive(subject.system, steps, &mut members);
            let struck = || (0..steps.len()).filter(|&step| members[step]);
            // For each instruction, its runs that are past and those that are to come.
            let mut runs: HashMap<u32, [u32; 2]> = HashMap::default();
            struck().for_each(|step| runs.entry(steps[step].pc).or_default()[1] += 1);
            for (number, step) in struck().enumerate() {
                let runs = runs.entry(steps[step].pc).or_default();
                let [past, to_come] = std::mem::replace(runs, [runs[0] + 1, runs[1] - 1]);
                let is_near_an_end = past.min(to_come - 1) < RUNAWAY_ENDS;
                let is_tried = match sequel.hangs {
                    true => number < STEPS_OF_A_HANG,
                    false => past + to_come <= RUNAWAY_RUNS || is_near_an_end,
                };
                if is_tried {
                    faults.extend((0..count(step)).map(|index| fault(step, index)));
                } else {
                    left_out += count(step);
                }
            }
        }
        _ => {
            let count = |step: usize| if members[step] { count(step) } else { 0 };
            let size: u64 = (0..steps.len()).map(count).sum();
            let extra = u64::from(choice < space.share % space.chosen);
            let chosen = (space.share / space.chosen + extra).min(size).min(MAX_SECONDS);
            let (mut step, mut passed) = (0, 0);
            for second in 0..chosen {
                let number = stratified(second, chosen, size, space.random(&[choice, second]));
                while passed + count(step) <= number {
                    (passed, step) = (passed + count(step), step + 1);
                }
                faults.push(fault(step, number - passed));
            }
        }
    }
    Seconds { faults, left_out }
}

/// The second fault with this id.
pub(crate) fn find(model: Model, sequel: &Sequel, id: &str) -> Option<Fault> {
    let step = sequel.steps.get(time_of(id)?.checked_sub(sequel.start)? as usize)?;
    model.find(step, Engine::Iss, id)
}

/// An id with no scenario, as those of its first fault and its second.
pub(crate) fn split(id: &str) -> (&str, Option<&str>) {
    id.split_once('+').map_or((id, None), |(first, second)| (first, Some(second)))
}
