//! The faults that break Cairn's first ROM once flash is prepared for them. The default campaign
//! must find each with no such help.

use rayon::prelude::*;

use crate::campaign::plan::Plan;
use crate::format::Format;
use crate::space::Space;
use crate::system::System;
use crate::{BUILT_IN, BuiltIn, Kind, Model, Program, Settings};

const ELF: &[u8] = include_bytes!("../tests/stored/first-rom.elf");

#[rustfmt::skip]
const FAULTS: [(&str, Model, &str, u32, Kind); 7] = [
    // The stack moves to flash.
    ("bad-ecdsa", Model::Instruction, "844:instruction:9", 0x9cdc, Kind::Steered),
    ("genuine", Model::Instruction, "45416:instruction:12", 0x9c14, Kind::Steered),
    // The comparison reads its terms, or its digest, from flash.
    ("bad-slh-dsa", Model::Instruction, "44758:instruction:12", 0x8ce2, Kind::Steered),
    ("patched-rsa", Model::Instruction, "11062:instruction:12", 0x91ac, Kind::Steered),
    // The signature's complement is taken for a finished comparison.
    ("large-rsa-signature", Model::Instruction, "16213:instruction:23", 0x8172, Kind::Steered),
    // The manifest's copy goes back to what was signed, after its checks and before its hash.
    ("patched-version", Model::Memory, "9683:memory:0x1000634c:0", 0x9d56, Kind::Bypass),
    ("patched-entry-point", Model::Memory, "9683:memory:0x10006384:2", 0x9d56, Kind::Bypass),
];

/// It runs just these faults, but under the baseline of every scenario, which hides the most.
#[test]
fn the_default_sample_has_each_and_fails_on_it() {
    let system = System::Chip(Program::from_elf(ELF.into()).unwrap());
    let scenarios = BUILT_IN.par_iter().map(BuiltIn::scenario).collect();
    let plan = Plan::new(&system, scenarios, Settings::default(), Format::LATEST).unwrap();
    for (name, model, id, pc, kind) in FAULTS {
        let number = plan.boots.iter().position(|boot| boot.scenario.name() == name).unwrap();
        assert!(plan.settings.models.contains(&model));
        assert!(!plan.boots[number].fault_free.kind.is_failure(), "{name}");

        let mut subject = plan.subject(&system, number).unwrap();
        let spaces = Space::all(&subject, name, model, &plan.settings);
        let mut whole = spaces.iter().filter(|space| space.chosen == space.size);
        let fault = whole.find_map(|space| space.find(&subject, id)).expect(id);
        assert_eq!(subject.steps()[subject.step_of(&fault)].pc, pc, "{id}");
        let ending = subject.run(&fault);
        assert_eq!(subject.judge(&ending).kind, kind, "{id}");
    }
}
