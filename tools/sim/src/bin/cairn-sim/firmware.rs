//! What `boot` says of the firmware's run.

use cairn_sim::{Boot, End, Place, Symbols};
use serde::Serialize;

#[derive(Serialize)]
pub struct Firmware {
    outcome: &'static str,
    pub status: Option<u32>,
    cycles: u64,
    pub reason: String,
    /// Unless it exited, or was stopped on purpose.
    #[serde(flatten)]
    pub place: Option<Whereabouts>,
}

/// Where an exception came that no handler returned from; or else where the run ended.
#[derive(Serialize)]
pub struct Whereabouts {
    address: u32,
    symbol: Option<String>,
    mcause: Option<u32>,
    mtval: u32,
    ra: u32,
    ra_symbol: Option<String>,
    sp: u32,
    #[serde(skip)]
    pub text: String,
}

impl Whereabouts {
    pub fn of(boot: &Boot, symbols: &Symbols) -> Self {
        let (end, exception) = (boot.run.end, boot.run.exception);
        let Place { mut pc, mtval, ra, sp, .. } = exception.map_or(boot.run.place, |it| it.place);
        if let (End::Halted { trap_pc, .. }, Some(_), None) = (end, end.trap_cause(), exception) {
            pc = trap_pc;
        }
        let named = |address: u32| {
            let name = symbols.name(address).map(|name| format!("  {name}"));
            format!("{address:#010x}{}", name.unwrap_or_default())
        };
        let first = match exception {
            Some(exception) if end.trap_cause().is_none() => {
                format!("Before that it took a trap, and did not return: {}.\n", exception.name())
            }
            _ => String::new(),
        };
        let mut text = format!(
            "{first}pc     {}\nmtval  {mtval:#010x}\nra     {}\nsp     {sp:#010x}",
            named(pc),
            named(ra)
        );
        if symbols.locate(pc).is_none() && symbols.locate(ra).is_none() {
            text += "\nGive the firmware's ELF file with --elf, to see names.";
        }
        let (symbol, ra_symbol) = (symbols.name(pc), symbols.name(ra));
        let mcause = exception.map(|it| it.cause);
        Self { address: pc, symbol, mcause, mtval, ra, ra_symbol, sp, text }
    }
}

impl Firmware {
    pub fn of(boot: &Boot, symbols: &Symbols) -> Self {
        let end = boot.run.end;
        let (outcome, status) = match end {
            End::StoppedAtEntry => ("not_run", None),
            End::ShowedText => ("expected", None),
            End::Killed => ("killed", None),
            End::Exited { status } => ("exited", Some(status)),
            End::Halted { .. } if end.trap_cause().is_some() => ("trapped", None),
            End::Spinning { .. } | End::Asleep { .. } => ("hung", None),
            End::CycleLimit => ("cycle_limit", None),
            End::Alert => ("alert", None),
            _ => ("halted", None),
        };
        let is_meant =
            matches!(end, End::StoppedAtEntry | End::ShowedText | End::Killed | End::Exited { .. });
        Self {
            outcome,
            status,
            cycles: boot.run.total_cycles - boot.cycles,
            reason: format!("The firmware {end}."),
            place: (!is_meant).then(|| Whereabouts::of(boot, symbols)),
        }
    }

    pub fn text(&self) -> String {
        let place = self.place.as_ref().map(|place| format!("\n{}", place.text));
        self.reason.clone() + &place.unwrap_or_default()
    }
}
