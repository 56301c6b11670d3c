//! The faults that each instruction of a run offers.

use cairn_iss::{Change, Effect, Step, Wire};

use crate::model::{CHECKED_WORD_BITS, Model};

/// 32 flips, all zeros and all ones.
const REGISTER_CHANGES: u64 = 34;

/// Of an address and its data.
fn bits_of_a_transfer(model: Model) -> u64 {
    (model.bits(Wire::DataAddress).len() + model.bits(Wire::Data).len()) as u64
}

fn bits_of_a_stored_word(on_rtl: bool) -> u64 {
    if on_rtl { CHECKED_WORD_BITS.into() } else { 32 }
}

/// A fault in a register does nothing until the register is next read. So one fault here
/// stands for the same one at any time since the last read or write.
fn registers_read(step: &Step) -> impl Iterator<Item = u8> {
    let sources = step.sources;
    (0..3)
        .filter(move |&n| sources[n] != 0 && !sources[..n].contains(&sources[n]))
        .map(move |n| sources[n])
}

/// The core's own transfers. On the iss, a fault in fetched data would only repeat an
/// `instruction` fault.
fn wires(step: &Step, on_rtl: bool) -> impl Iterator<Item = Wire> {
    let starts_midway = !step.pc.is_multiple_of(4);
    let fetches = [!(starts_midway && step.follows_on), starts_midway && step.bytes == 4];
    let wires = [
        (fetches[0], Wire::FetchAddress(0)),
        (fetches[1], Wire::FetchAddress(1)),
        (fetches[0] && on_rtl, Wire::FetchData(0)),
        (fetches[1] && on_rtl, Wire::FetchData(1)),
        (step.access.is_some(), Wire::DataAddress),
        (step.access.is_some(), Wire::Data),
    ];
    wires.into_iter().filter_map(|(used, wire)| used.then_some(wire))
}

pub(crate) fn fault_count(step: &Step, model: Model, on_rtl: bool) -> u64 {
    match model {
        Model::Skip => 1,
        Model::Instruction => 8 * u64::from(step.bytes),
        Model::Register => REGISTER_CHANGES * registers_read(step).count() as u64,
        Model::Bus | Model::Wire => {
            let own: usize = wires(step, on_rtl).map(|wire| model.bits(wire).len()).sum();
            let others = step.engine_fetches + step.image_accesses;
            own as u64 + bits_of_a_transfer(model) * u64::from(others)
        }
        Model::Memory => bits_of_a_stored_word(on_rtl) * step.stored_words().count() as u64,
        Model::Engine => 0,
    }
}

/// `index` is below `fault_count`.
pub(crate) fn effect(step: &Step, model: Model, on_rtl: bool, index: u64) -> Effect {
    let effect = match model {
        Model::Skip => Some(Effect::Skip),
        Model::Instruction => Some(Effect::Instruction { bit: index as u32 }),
        Model::Register => {
            let change = match index % REGISTER_CHANGES {
                32 => Change::Zeros,
                33 => Change::Ones,
                bit => Change::Flip(bit as u32),
            };
            let number = registers_read(step).nth((index / REGISTER_CHANGES) as usize);
            number.map(|number| Effect::Register { number, change })
        }
        Model::Bus => line(step, model, on_rtl, index).map(|(wire, bit)| Effect::Bus { wire, bit }),
        Model::Wire => {
            line(step, model, on_rtl, index).map(|(wire, bit)| Effect::Wire { wire, bit })
        }
        Model::Memory => {
            let bits = bits_of_a_stored_word(on_rtl);
            let address = step.stored_words().nth((index / bits) as usize);
            address.map(|address| Effect::Memory { address, bit: (index % bits) as u32 })
        }
        Model::Engine => None,
    };
    effect.expect("the index is below the count")
}

/// The hash engine's transfers come first, then the image controller's, then the core's.
fn line(step: &Step, model: Model, on_rtl: bool, index: u64) -> Option<(Wire, u32)> {
    let bits = bits_of_a_transfer(model);
    let lines = |wire: Wire| model.bits(wire).map(move |bit| (wire, bit));
    let (fetch, others) = ((index / bits) as u32, step.engine_fetches + step.image_accesses);
    let wires = match fetch.checked_sub(step.engine_fetches) {
        None => [Wire::EngineAddress(fetch), Wire::EngineData(fetch)],
        Some(access) if fetch < others => [Wire::ImageAddress(access), Wire::ImageData(access)],
        Some(_) => {
            let own = index - bits * u64::from(others);
            return wires(step, on_rtl).flat_map(lines).nth(own as usize);
        }
    };
    wires.into_iter().flat_map(lines).nth((index % bits) as usize)
}

/// For each step, whether one of the functions that start at `entries` is running or has a callee
/// that is.
pub(crate) fn during(steps: &[Step], entries: &[u32]) -> Vec<bool> {
    let mut returns_to = None;
    let inside = |step: &Step| {
        returns_to = returns_to.filter(|&address| address != step.pc);
        returns_to = returns_to.or(entries.contains(&step.pc).then_some(step.return_address));
        returns_to.is_some()
    };
    steps.iter().map(inside).collect()
}
