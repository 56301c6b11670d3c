//! Runs with one fault or two, from the run with none.

use std::rc::Rc;

use crate::ending::{End, Ending};
use crate::fault::{Effect, Fault};
use crate::injector::inject;
use crate::processor::Processor;
use crate::pruning::Footprints;
use crate::recorder::Recorder;
use crate::steering::Baseline;
use crate::step::{Steps, Tracer};
use crate::walk::Walk;

/// One program with its inputs, ready to take faults.
pub trait Iss {
    /// Of the run with no fault.
    fn steps(&self) -> &Steps;
    fn fault_free(&self) -> &Ending;
    /// What that run adds to a campaign's baseline.
    fn taint_events(&self) -> &Baseline;
    /// From now on, any other event steers a faulted run.
    fn compare_with(&mut self, baseline: &Baseline);

    fn run(&mut self, fault: &Fault) -> Ending;
    /// Runs to the end with no short cut, and shows each instruction from the first fault on.
    fn trace(&mut self, first: &Fault, second: Option<&Fault>, tracer: Tracer) -> Ending;
    /// Just before the instruction of that time, in the run with no fault or with `earlier` alone.
    fn registers(&mut self, earlier: Option<&Fault>, time: u64) -> [u32; 32];

    /// Records the run with this fault, for second faults to strike.
    fn begin_pairs(&mut self, first: &Fault) -> Sequel;
    /// Also says whether the run was spared.
    fn run_second(&mut self, second: &Fault) -> (Ending, bool);
    /// Learns enough of the skips at these times to spare the runs of pairs that end as they do.
    fn prune_skips(&mut self, times: &[u64]);
}

/// What follows a first fault.
pub struct Sequel {
    /// The time of the first of `steps`.
    pub start: u64,
    pub steps: Rc<Steps>,
    /// With no second fault.
    pub hangs: bool,
}

/// What a machine's run with no fault gives.
pub(crate) struct FaultFree<P: Processor> {
    pub steps: Steps,
    pub ending: Ending,
    pub taint_events: Baseline,
    pub short_cuts: P::ShortCuts,
    /// A faulted run that has not ended by this time hangs.
    pub limit: u64,
}

pub(crate) struct Runs<P: Processor> {
    ending: Ending,
    taint_events: Baseline,
    short_cuts: P::ShortCuts,
    limit: u64,
    plain: Walk<P>,
    /// The run with the first fault of a pair.
    sequel: Walk<P>,
    footprints: Footprints<P>,
    /// How far `sequel` is behind the run with no fault, when last seen. `None` if its fault may
    /// have left a damage, which no footprint looks at.
    delay: Option<i64>,
    faulted: P,
}

impl<P: Processor> Runs<P> {
    /// Each of the machines is at reset.
    pub fn new(fault_free: FaultFree<P>, machines: [P; 5]) -> Self {
        let FaultFree { steps, ending, taint_events, short_cuts, limit } = fault_free;
        let [reset, walker, struck, second_walker, faulted] = machines;
        Self {
            ending,
            taint_events,
            short_cuts,
            limit,
            plain: Walk { start: reset, machine: walker, steps: steps.into() },
            sequel: Walk { start: struck, machine: second_walker, steps: Rc::default() },
            footprints: Footprints::default(),
            delay: None,
            faulted,
        }
    }

    fn strike(&mut self, fault: &Fault, tracer: Tracer) -> Result<(), P::Stop> {
        self.faulted.restore(self.plain.at(fault.at));
        inject(&mut self.faulted, &fault.effect, tracer)
    }

    fn finish(&mut self, result: Result<(), P::Stop>) -> Ending {
        match result {
            Ok(()) => self.faulted.finish(&self.short_cuts, self.limit),
            Err(stop) => self.faulted.ending(stop),
        }
    }

    fn trace_to(&mut self, time: u64, tracer: Tracer) -> Result<(), P::Stop> {
        while self.faulted.time() < time {
            tracer((self.faulted.time(), self.faulted.pc()));
            self.faulted.step(&mut ())?;
        }
        Ok(())
    }
}

impl<P: Processor> Iss for Runs<P> {
    fn steps(&self) -> &Steps {
        &self.plain.steps
    }

    fn fault_free(&self) -> &Ending {
        &self.ending
    }

    fn taint_events(&self) -> &Baseline {
        &self.taint_events
    }

    fn compare_with(&mut self, baseline: &Baseline) {
        self.faulted.compare_with(baseline);
        self.sequel.machine.compare_with(baseline);
    }

    fn run(&mut self, fault: &Fault) -> Ending {
        let result = self.strike(fault, &mut |_| {});
        self.finish(result)
    }

    fn trace(&mut self, first: &Fault, second: Option<&Fault>, tracer: Tracer) -> Ending {
        let mut run = || {
            self.strike(first, tracer)?;
            if let Some(second) = second {
                self.trace_to(second.at, tracer)?;
                inject(&mut self.faulted, &second.effect, tracer)?;
            }
            self.trace_to(self.limit, tracer)
        };
        let stop = run().err().unwrap_or(P::HANG);
        self.faulted.ending(stop)
    }

    fn registers(&mut self, earlier: Option<&Fault>, time: u64) -> [u32; 32] {
        let machine = match earlier {
            None => self.plain.at(time),
            Some(fault) => {
                let result = self.strike(fault, &mut |_| {});
                // A run that ends sooner shows its last state.
                let _ = result.and_then(|()| self.faulted.run_to(time));
                &self.faulted
            }
        };
        std::array::from_fn(|number| machine.register(number as u8).0)
    }

    fn begin_pairs(&mut self, first: &Fault) -> Sequel {
        let result = self.strike(first, &mut |_| {});
        self.sequel.start.restore(&self.faulted);
        self.sequel.restart();
        self.delay = matches!(first.effect, Effect::Skip(_)).then_some(0);
        self.sequel.steps = Rc::default();
        let mut hangs = false;
        if result.is_ok() {
            let (steps, stop) = Recorder::default().record(&mut self.faulted, self.limit, |_| {});
            self.sequel.steps = steps.into();
            hangs = self.faulted.ending(stop.unwrap_or(P::HANG)).end == End::Hang;
        }
        Sequel { start: self.sequel.start.time(), steps: self.sequel.steps.clone(), hangs }
    }

    fn run_second(&mut self, second: &Fault) -> (Ending, bool) {
        let machine = self.sequel.at(second.at);
        if let (Effect::Skip(1), Some(delay)) = (&second.effect, &mut self.delay)
            && let Some(ending) = self.footprints.ending(machine, delay)
        {
            return (ending.clone(), true);
        }
        self.faulted.restore(machine);
        let result = inject(&mut self.faulted, &second.effect, &mut |_| {});
        (self.finish(result), false)
    }

    fn prune_skips(&mut self, times: &[u64]) {
        self.footprints = Footprints::default();
        for &time in times {
            self.footprints.add(self.plain.at(time), &mut self.faulted, self.limit);
        }
    }
}
