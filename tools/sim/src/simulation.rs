//! Builds the engine that the options ask for, and runs it alone or under a debugger.

use cairn_base::{Result, bail};
use cairn_iss::Program;

use crate::input::Input;
use crate::iss::Iss;
use crate::log::Log;
use crate::rtl::Rtl;
use crate::session::Session;
use crate::simulator::Simulator;
use crate::{Engine, Memories, Options, Run, Watch, gdb};

/// The run, and the cycle and the physical address at which each stage started.
pub(crate) fn simulate(
    memories: &Memories,
    options: &Options,
    watch: Watch,
) -> Result<(Run, Vec<(u64, u32)>)> {
    let Watch { console, trace, waveform, input, input_is_typed, debugger, progress } = watch;
    let program;
    // Each slice takes some tens of milliseconds.
    let (simulator, slice): (Box<dyn Simulator>, _) = match options.engine {
        Engine::Rtl => (Box::new(Rtl::new(memories, options, waveform)?), 1 << 12),
        Engine::Iss if waveform.is_some() => {
            bail!(
                Usage,
                "the iss has no wires to make a waveform of\nUse --engine rtl, or --trace."
            )
        }
        Engine::Iss if options.signing.is_some() => {
            bail!(Usage, "the iss has no signing engine\nUse --engine rtl.")
        }
        Engine::Iss => {
            program = Program::from_rom(memories.rom().clone());
            (Box::new(Iss::new(&program, memories)?), 1 << 19)
        }
    };
    let mut symbols = memories.rom().symbols().clone();
    symbols.add(options.symbols.clone());
    let console = console.map(|it| it as _);
    let log = Log::new(options, symbols, Input::new(input), console, trace.map(|it| it as _));
    let has_limit = options.max_cycles.is_some();
    let mut session = Session {
        simulator,
        memories,
        log,
        slice,
        limit: if debugger.is_some() && !has_limit { u64::MAX } else { options.cycle_limit() },
        waits_for_user: input_is_typed && !has_limit,
        progress: progress.map(|it| it as _),
    };
    let end = match debugger {
        Some(connection) => gdb::serve(&mut session, connection, options.cycle_limit())?,
        None => session.run_to_the_end()?,
    };
    Ok(session.finish(end))
}
