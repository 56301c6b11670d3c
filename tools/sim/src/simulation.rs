//! Clocks one chip from reset until it stops, or until it is plain that it never will.

use std::io::{self, Write};

use cairn_base::{Error, ErrorKind, Result, interrupt};

use crate::Memories;
use crate::model::{Model, Probes, stop};
use crate::serial::Receiver;
use crate::{Access, End, Options, Phase, Rom, Run, Watch};

/// The run, and the physical address of its first fetch from flash.
pub(crate) fn simulate(
    memories: &Memories,
    options: &Options,
    mut watch: Watch,
) -> Result<(Run, Option<u32>)> {
    let mut model = Model::new(memories, options, watch.waveform)?;
    let mut run = Run {
        end: End::CycleLimit,
        total_cycles: 0,
        phases: Vec::new(),
        console: Vec::new(),
        accesses: Vec::new(),
    };
    let mut entry = None;
    let mut progress = Progress::default();
    let mut receiver = Receiver::default();
    let mut end = None;

    for cycle in 0..options.cycle_limit() {
        if interrupt::is_pending() {
            return Err(Error::new("the run was interrupted"));
        }
        let probes = model.step();
        if let Some(byte) = receiver.sample(probes.uart_tx, probes.uart_clocks_per_bit) {
            run.console.push(byte);
            if let Some(console) = &mut watch.console {
                // A reader that has gone away does not change the verdict.
                let _ = console.write_all(&[byte]).and_then(|()| console.flush());
            }
        }

        if end.is_none() {
            entry = entry.or(probes.flash_fetch.then_some(probes.fetch_addr));
            let at_entry = options.stop_at_entry && entry.is_some();
            end = stopped(&probes)
                .or_else(|| progress.hang(&probes))
                .or(at_entry.then_some(End::StoppedAtEntry));
        }
        match end {
            // The UART may still hold bytes. Firmware that was to be stopped must not add to them.
            Some(End::StoppedAtEntry) => break,
            Some(_) if probes.uart_idle => break,
            Some(_) => continue,
            None => run.total_cycles += 1,
        }

        if entry.is_none() {
            count_cycle(&mut run.phases, &probes);
        }
        if options.record_accesses && probes.access {
            run.accesses.push(access(cycle, &probes));
        }
        if let Some(trace) = watch.trace.as_mut().filter(|_| probes.issue) {
            trace_line(trace, cycle, &probes, memories.rom()).map_err(|error| {
                Error::of(ErrorKind::Io, format!("cannot write the trace: {error}"))
            })?;
        }
    }
    run.end = end.unwrap_or(End::CycleLimit);
    Ok((run, entry))
}

fn stopped(probes: &Probes) -> Option<End> {
    match probes.stop {
        stop::NONE => None,
        stop::HALT => Some(End::Halted { fault: probes.stop_code, trap_pc: probes.trap_pc }),
        stop::EXIT => Some(End::Exited { status: probes.stop_code }),
        _ => Some(End::Alert),
    }
}

/// The last instruction, and how many times in a row it has run.
#[derive(Default)]
struct Progress {
    pc: u32,
    runs: u32,
}

impl Progress {
    fn hang(&mut self, probes: &Probes) -> Option<End> {
        if probes.issue {
            self.runs = if probes.pc == self.pc { self.runs + 1 } else { 1 };
            self.pc = probes.pc;
        }
        match self.runs {
            // The core comes out of reset asleep.
            0 => None,
            // Twice is not enough: a `jalr` may overwrite its own target.
            3.. => Some(End::Spinning { pc: self.pc }),
            _ => probes.asleep.then_some(End::Asleep { pc: self.pc }),
        }
    }
}

fn count_cycle(phases: &mut Vec<Phase>, probes: &Probes) {
    let code = probes.phase.into();
    let mut phase = phases.pop_if(|phase| phase.code == code).unwrap_or_else(|| Phase::new(code));
    phase.cycles += 1;
    phase.hash_busy += u64::from(probes.hash_busy);
    phase.bignum_busy += u64::from(probes.bignum_busy);
    phases.push(phase);
}

fn access(cycle: u64, probes: &Probes) -> Access {
    Access {
        cycle,
        address: probes.access_addr,
        write: probes.access_write,
        data: probes.access_data,
        byte_enables: probes.access_bytes,
        error: probes.access_error,
    }
}

fn trace_line(trace: &mut dyn Write, cycle: u64, probes: &Probes, rom: &Rom) -> io::Result<()> {
    let Probes { pc, instruction, .. } = *probes;
    let digits = if instruction & 3 == 3 { 8 } else { 4 };
    write!(trace, "{cycle:>9}  {pc:08x}  {:>8}", format!("{instruction:0digits$x}"))?;
    match rom.locate(pc) {
        Some((function, offset)) => writeln!(trace, "  {function}+{offset:#x}"),
        None => writeln!(trace),
    }
}
