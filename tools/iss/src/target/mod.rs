//! Any RV32 bootloader: a hart in machine mode, with memories and device stubs.

mod board;
mod execute;
mod hart;
mod memory;
mod runs;
mod system;

use std::rc::Rc;

use cairn_base::{Result, bail};

use crate::injection::{FaultFree, Iss, Runs};
use crate::processor::Processor;
use crate::recorder::Recorder;
pub use board::{Board, Contents, Device, Extensions, Region};
use hart::{Hart, Stop};

/// Each takes about ten bytes, in each thread.
pub const MAX_INSTRUCTIONS: u64 = 50_000_000;

/// A run that is refused at once may, after a fault, go on to verify a signature.
const SPARE_INSTRUCTIONS: u64 = 10_000_000;

/// `name` says what is at an address, for a message.
pub fn on_board(board: &Board, name: &dyn Fn(u32) -> String) -> Result<Box<dyn Iss>> {
    let reset = Hart::new(Rc::new(board.clone()));
    let most = board.max_instructions.unwrap_or(MAX_INSTRUCTIONS);

    // A plain run first, so that one which never ends costs no memory.
    let mut hart = reset.clone();
    let stop = hart.run_to(most).err();
    let place = name(hart.pc());
    if let Some(trap) = hart.rest.trap {
        bail!(
            Format,
            "with no fault, {}\nThe instruction is at {}, and is number {} of the run.{}",
            trap.describe(),
            name(trap.pc),
            trap.time,
            trap.advice()
        );
    }
    let advice = "If that is how it refuses or accepts, list the place. If it waits for a device, give that one's `reads`.";
    match stop {
        Some(Stop::Reached(_)) => {}
        Some(_) => bail!(Format, "with no fault, it stops for ever at {place}\n{advice}"),
        None => bail!(
            Format,
            "with no fault, it has not ended after {most} instructions, and is at {place}\n{advice}"
        ),
    }

    let (mut hart, mut recorder) = (reset.clone(), Recorder::default());
    let (mut steps, stop) = recorder.record(&mut hart, most, |_| {});
    steps.shrink_to_fit();
    let fault_free = FaultFree {
        limit: board.max_instructions.unwrap_or(4 * steps.len() as u64 + SPARE_INSTRUCTIONS),
        steps,
        ending: hart.ending(stop.expect("the run repeats itself")),
        taint_events: recorder.taint_events,
        short_cuts: (),
    };
    Ok(Box::new(Runs::new(fault_free, std::array::from_fn(|_| reset.clone()))))
}
