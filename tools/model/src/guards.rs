//! The checks of layer 2, which a control can take out one at a time.

/// One check in the monitor, the firewall, the image controller or the gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guard {
    Taint,
    ShadowStack,
    StackBounds,
    IndirectJump,
    MappingSeal,
    Firewall,
    Verdicts,
    EntryPoint,
    WotsDigits,
    StoreReadback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guards(u16);

impl Guards {
    /// The chip as it is built.
    pub const ALL: Self = Self(u16::MAX);

    #[must_use]
    pub fn without(self, guard: Guard) -> Self {
        Self(self.0 & !(1 << guard as u16))
    }

    pub fn has(self, guard: Guard) -> bool {
        self.0 >> guard as u16 & 1 != 0
    }
}
