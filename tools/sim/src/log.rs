//! Where an engine tells what happens, and asks for what has been typed.

use std::io::Write;

use cairn_base::{Error, ErrorKind, Result};

use crate::input::Input;
use crate::{Access, End, Options, Phase, Place, Run, Symbols};

pub(crate) struct Log<'a> {
    pub run: Run,
    /// The cycle and the physical address at which each stage started.
    pub entries: Vec<(u64, u32)>,
    pub input: Input,
    pub symbols: Symbols,
    options: &'a Options,
    console: Option<&'a mut dyn Write>,
    trace: Option<&'a mut dyn Write>,
    /// An end that the options ask for, once it has come.
    wanted_end: Option<End>,
}

impl<'a> Log<'a> {
    pub fn new(
        options: &'a Options,
        symbols: Symbols,
        input: Input,
        console: Option<&'a mut dyn Write>,
        trace: Option<&'a mut dyn Write>,
    ) -> Self {
        let run = Run {
            end: End::CycleLimit,
            total_cycles: 0,
            phases: Vec::new(),
            console: Vec::new(),
            accesses: Vec::new(),
            place: Place::default(),
            exception: None,
        };
        Self { run, entries: Vec::new(), input, symbols, options, console, trace, wanted_end: None }
    }

    pub fn wanted_end(&self) -> Option<End> {
        self.wanted_end
    }

    pub fn print(&mut self, byte: u8) {
        self.run.console.push(byte);
        if let Some(console) = &mut self.console {
            // A reader that has gone away does not change the verdict.
            let _ = console.write_all(&[byte]).and_then(|()| console.flush());
        }
        if self.options.stop_at_text.as_ref().is_some_and(|text| self.run.console.ends_with(text)) {
            self.wanted_end.get_or_insert(End::ShowedText);
        }
    }

    pub fn enter(&mut self, cycle: u64, address: u32) {
        self.entries.push((cycle, address));
        if self.options.stop_at_entry {
            self.wanted_end.get_or_insert(End::StoppedAtEntry);
        }
    }

    /// Only the ROM's cycles have phases.
    pub fn count(&mut self, code: u32, cycles: u64, hash_busy: bool, bignum_busy: bool) {
        if !self.entries.is_empty() || cycles == 0 {
            return;
        }
        let phases = &mut self.run.phases;
        let mut phase = phases.pop_if(|it| it.code == code).unwrap_or_else(|| Phase::new(code));
        phase.cycles += cycles;
        phase.hash_busy += u64::from(hash_busy);
        phase.bignum_busy += u64::from(bignum_busy);
        phases.push(phase);
    }

    pub fn access(&mut self, access: Access) {
        if self.options.record_accesses {
            self.run.accesses.push(access);
        }
    }

    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    pub fn trace(&mut self, cycle: u64, pc: u32, instruction: u32) -> Result<()> {
        let Some(trace) = &mut self.trace else { return Ok(()) };
        let digits = if instruction & 3 == 3 { 8 } else { 4 };
        let bits = format!("{instruction:0digits$x}");
        let name = self.symbols.name(pc).map(|name| format!("  {name}")).unwrap_or_default();
        writeln!(trace, "{cycle:>9}  {pc:08x}  {bits:>8}{name}")
            .map_err(|error| Error::of(ErrorKind::Io, format!("cannot write the trace: {error}")))
    }
}
