//! The faults that a model offers at one instruction. One list serves to count them and to pick one.

use cairn_iss::Effect;

pub(crate) struct Offers {
    count: u64,
    wanted: u64,
    picked: Option<Effect>,
}

impl Offers {
    pub fn counting() -> Self {
        Self::picking(u64::MAX)
    }

    pub fn picking(index: u64) -> Self {
        Self { count: 0, wanted: index, picked: None }
    }

    /// `effect` is called only for the one that is wanted, with its number among these.
    pub fn add(&mut self, count: u32, effect: impl FnOnce(u32) -> Effect) {
        let index = self.wanted.wrapping_sub(self.count);
        if index < count.into() {
            self.picked = Some(effect(index as u32));
        }
        self.count += u64::from(count);
    }

    pub fn list(&mut self, effects: impl IntoIterator<Item = Effect>) {
        effects.into_iter().for_each(|effect| self.add(1, |_| effect));
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn picked(self) -> Option<Effect> {
        self.picked
    }
}
