//! Another bootloader than Cairn's, as `--target` describes it.

mod check;
mod file;
mod isa;

use std::path::Path;

use cairn_base::Result;
use cairn_iss::target::{Board, on_board};
use cairn_iss::{End, Ending, Iss, Verdict};
use cairn_memories::{Symbols, source_name};

use crate::origin::Input;
use crate::{Kind, Outcome};

/// A bootloader for RV32, the board that it runs on, and an image that it should refuse.
pub struct Target {
    pub(crate) name: String,
    pub(crate) elf: Vec<u8>,
    pub(crate) board: Board,
    /// The files that it was made from. One that a campaign has stored has none.
    pub(crate) inputs: Vec<Input>,
    symbols: Symbols,
}

impl Target {
    pub fn load(path: &Path) -> Result<Self> {
        let file::Loaded { name, elf, board, inputs } = file::load(path)?;
        let target = Self::new(name, elf, board).map_err(|error| error.in_file(path))?;
        Ok(Self { inputs, ..target })
    }

    pub(crate) fn new(name: String, elf: Vec<u8>, board: Board) -> Result<Self> {
        check::board(&board)?;
        Ok(Self { name, symbols: Symbols::from_elf(&elf)?, elf, board, inputs: Vec::new() })
    }

    pub(crate) fn iss(&self) -> Result<Box<dyn Iss>> {
        let place = |pc| match self.symbols.name(pc) {
            Some(name) => format!("{pc:#x} ({name})"),
            None => format!("{pc:#x}"),
        };
        on_board(&self.board, &place)
            .map_err(|error| error.within(format!("target {:?}", self.name)))
    }

    pub(crate) fn function_at(&self, pc: u32) -> &str {
        self.symbols.locate(pc).map_or("(no symbol)", |(name, _)| source_name(name))
    }

    pub(crate) fn entries(&self, names: &[impl AsRef<str>]) -> Vec<u32> {
        let is_wanted = |name| names.iter().any(|wanted| wanted.as_ref() == source_name(name));
        self.symbols.iter().filter(|&(_, name)| is_wanted(name)).map(|(entry, _)| entry).collect()
    }

    pub(crate) fn bits_at(&self, pc: u32) -> String {
        let mut latest_first = self.board.contents.iter().rev();
        let bytes = latest_first.find_map(|contents| {
            contents
                .bytes
                .get(pc.checked_sub(contents.address)? as usize..)
                .filter(|it| it.len() > 1)
        });
        let bytes = bytes.unwrap_or_default();
        let length = if bytes.first().is_some_and(|low| low & 3 == 3) { 4 } else { 2 };
        bytes.iter().take(length).rev().map(|byte| format!("{byte:02x}")).collect()
    }
}

pub(crate) fn judge(ending: &Ending) -> Outcome {
    match (&ending.end, ending.seen.steered) {
        (End::Reached(Verdict::Accepted), _) => Outcome::new(Kind::Bypass, "accepted"),
        (_, Some(steering)) => Outcome::new(Kind::Steered, steering.event.title()),
        (End::Reached(Verdict::Refused), _) => Outcome::new(Kind::Refused, ""),
        (End::Reached(Verdict::Caught), _) => Outcome::new(Kind::Caught, ""),
        (End::Crash(cause), _) => Outcome::new(Kind::Crash, cause),
        _ => Outcome::new(Kind::Hang, ""),
    }
}
