//! One machine's own copy of the ROM and the second stage, which faults may have damaged.

use cairn_memories::SecondStage;
use rom_sys::bindings::kRomBase;

use crate::code::Code;
use crate::processor::Damage;

pub(crate) struct StoredCode {
    pub rom: Code,
    /// Empty unless flash holds it.
    pub second_stage: Code,
    damages: Vec<Damage>,
}

impl StoredCode {
    pub fn new(rom: Vec<u32>, second_stage: Vec<u32>) -> Self {
        let second_stage = Code::new(SecondStage::ENTRY, second_stage);
        Self { rom: Code::new(kRomBase, rom), second_stage, damages: Vec::new() }
    }

    pub fn damages(&self) -> &[Damage] {
        &self.damages
    }

    pub fn damage(&mut self, damage: Damage) {
        self.damages.push(damage);
        self.toggle(damage);
    }

    pub fn restore(&mut self, other: &Self) {
        if self.damages != other.damages {
            while let Some(damage) = self.damages.pop() {
                self.toggle(damage);
            }
            other.damages.iter().for_each(|&damage| self.damage(damage));
        }
    }

    /// For one that has just joined the list, or left it.
    fn toggle(&mut self, damage: Damage) {
        let address = match damage {
            Damage::Flip { address, bit } => {
                self.rom.flip(address, bit);
                address
            }
            Damage::Lasting { pc, .. } => pc,
        };
        for code in [&mut self.rom, &mut self.second_stage] {
            code.decode_again(address & !3, &self.damages);
        }
    }
}
