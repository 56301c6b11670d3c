//! What a board must be, whether it is from a user's file or from a campaign's folder.

use std::ops::RangeInclusive;

use cairn_base::{Result, bail};
use cairn_iss::Verdict;
use cairn_iss::target::{Board, MAX_INSTRUCTIONS};

/// Of all its memories together.
const MAX_MEMORY_BYTES: u64 = 256 << 20;
/// Of the ELF file's segments and the other files together, and of the attacker's bytes.
pub(super) const MAX_LOADED_BYTES: u64 = 32 << 20;
/// Of memories, of devices, of files and of the attacker's ranges.
pub(super) const MAX_ITEMS: usize = 256;

type Addresses = RangeInclusive<u32>;

fn show(addresses: &Addresses) -> String {
    format!("{:#x} to {:#x}", addresses.start(), addresses.end())
}

fn size(addresses: &Addresses) -> u64 {
    (u64::from(*addresses.end()) + 1).saturating_sub((*addresses.start()).into())
}

/// `what` starts the message.
pub(super) fn is_in_memory(board: &Board, start: u32, bytes: u64, what: &str) -> Result<()> {
    let mut next = u64::from(start);
    while next < u64::from(start) + bytes {
        let holds = |it: &&Addresses| u32::try_from(next).is_ok_and(|next| it.contains(&next));
        match board.memory.iter().map(|region| &region.addresses).find(holds) {
            Some(addresses) => next = u64::from(*addresses.end()) + 1,
            None => bail!(
                Format,
                "{what} has {bytes} bytes at {start:#x}, and no memory holds {next:#x}"
            ),
        }
    }
    Ok(())
}

pub(super) fn map(board: &Board) -> Result<()> {
    if board.memory.len().max(board.devices.len()).max(board.attacker.len()) > MAX_ITEMS {
        bail!(TooLarge, "`memory`, `devices` and `attacker` may each have {MAX_ITEMS} entries");
    }
    let memories = || board.memory.iter().map(|region| &region.addresses);
    let mut all: Vec<_> = memories().chain(board.devices.iter().map(|it| &it.addresses)).collect();
    all.sort_by_key(|addresses| addresses.start());
    if let Some(odd) =
        all.iter().find(|it| it.is_empty() || it.start() % 4 != 0 || it.end() % 4 != 3)
    {
        bail!(Format, "the memory or device from {} is not of whole words", show(odd));
    }
    if let Some([one, other]) = all.array_windows().find(|[one, other]| one.end() >= other.start())
    {
        bail!(Format, "the map has both {} and {}, which overlap", show(one), show(other));
    }
    if memories().map(size).sum::<u64>() > MAX_MEMORY_BYTES {
        bail!(TooLarge, "its memories may have {} MiB in all", MAX_MEMORY_BYTES >> 20);
    }
    Ok(())
}

pub(super) fn board(board: &Board) -> Result<()> {
    map(board)?;
    if board.attacker.iter().map(size).sum::<u64>() > MAX_LOADED_BYTES {
        bail!(TooLarge, "the attacker may have {} MiB in all", MAX_LOADED_BYTES >> 20);
    }
    for addresses in &board.attacker {
        is_in_memory(board, *addresses.start(), size(addresses), "`attacker`")?;
    }
    for (verdict, field) in [(Verdict::Accepted, "accepted"), (Verdict::Refused, "refused")] {
        if !board.verdicts.values().any(|&it| it == verdict) {
            bail!(Format, "`{field}` needs a symbol or an address");
        }
    }
    if let Some(odd) = board.verdicts.keys().chain([&board.entry]).find(|it| *it % 2 != 0) {
        bail!(Format, "no instruction can start at {odd:#x}, which is odd");
    }
    if board.registers.keys().any(|number| !(1..32).contains(number)) {
        bail!(Format, "only x1 to x31 can be set");
    }
    if board.max_instructions.is_some_and(|most| !(1..=MAX_INSTRUCTIONS).contains(&most)) {
        bail!(Format, "`max_instructions` must be from 1 to {MAX_INSTRUCTIONS}");
    }
    Ok(())
}
