//! The monitor beside the core (`hw/soc/monitor`).

use rom_sys::bindings::{kControlBase, kGateBase, kImageBase, kSramBase, kSramSizeBytes};

use crate::{Guard, Guards};

const STACK_BYTES: u32 = 4096;
const MAX_CALLS: usize = 16;
const RA: u8 = 1;
const SP: u8 = 2;

const FIELD: u32 = kImageBase + offset!(image_t, FIELD);
const WINDOW: u32 = kControlBase + offset!(control_t, WINDOW);
const REARM: u32 = kGateBase + offset!(gate_t, REARM);

/// What the monitor tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    Load,
    Store,
    Jal,
    Return,
    /// Any other jump to an address that is not in the instruction.
    Indirect,
    CsrRead {
        pmp: bool,
    },
    /// `plain` is a write of the whole of one of ePMP's entries.
    CsrWrite {
        plain: bool,
    },
    Other,
}

impl Class {
    #[inline]
    pub fn of(raw: u32) -> Self {
        let field = |low: u32, width: u32| raw >> low & ((1 << width) - 1);
        if raw & 3 != 3 {
            return match (field(13, 3), raw & 3) {
                (0b010, 0 | 2) => Self::Load,
                (0b110, 0 | 2) => Self::Store,
                (0b001, 1) => Self::Jal,
                _ if raw & 0xffff == 0x8082 => Self::Return,
                (0b100, 2) if field(2, 5) == 0 && field(7, 5) != 0 => Self::Indirect,
                _ => Self::Other,
            };
        }
        let pmp = raw >> 25 == 0x3a0 >> 5;
        match (raw & 0x7f, field(12, 3)) {
            (0x03, _) => Self::Load,
            (0x23, _) => Self::Store,
            (0x6f, _) => Self::Jal,
            _ if raw == 0x8067 => Self::Return,
            (0x67, _) => Self::Indirect,
            _ if raw == 0x3020_0073 => Self::Indirect,
            (0x73, 1 | 5) => Self::CsrWrite { plain: pmp },
            (0x73, 2..) if field(15, 5) != 0 => Self::CsrWrite { plain: false },
            (0x73, 2..) => Self::CsrRead { pmp },
            _ => Self::Other,
        }
    }
}

/// An instruction as it leaves the core. A register that it does not use is x0.
#[derive(Clone, Copy, Debug)]
pub struct Retired {
    pub class: Class,
    pub trapped: bool,
    pub sources: [u8; 3],
    pub destination: u8,
    pub value: u32,
    pub next_pc: u32,
    /// Of a load or a store.
    pub address: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Watching,
    HandedOff,
    Idle,
    Trapped,
}

#[derive(Clone, PartialEq)]
pub struct Monitor {
    guards: Guards,
    state: State,
    sp: u32,
    stack_top: u32,
    untrusted: u32,
    sealed: bool,
    /// The return address and `sp` of each open call.
    calls: Vec<(u32, u32)>,
}

/// A quicker way to show the monitor the instructions that it sees most, if they use no
/// [followed register](Monitor::followed_registers). Where one of these says no, it has changed nothing, and the
/// instruction must be shown in full.
pub struct Calls<'a>(pub(crate) Option<&'a mut Monitor>);

impl Calls<'_> {
    #[inline]
    fn show(&mut self, step: impl FnOnce(&mut Monitor) -> Option<()>) -> bool {
        self.0.as_deref_mut().is_none_or(|it| {
            it.state == State::Trapped || it.state == State::Watching && step(it).is_some()
        })
    }

    #[inline]
    pub fn open(&mut self, link: u32) -> bool {
        self.show(|it| (it.calls.len() < MAX_CALLS).then(|| it.calls.push((link, it.sp))))
    }

    #[inline]
    pub fn close(&mut self, target: u32) -> bool {
        self.show(|it| it.calls.pop_if(|call| *call == (target, it.sp)).map(drop))
    }

    #[inline]
    pub fn move_stack(&mut self, sp: u32) -> bool {
        self.show(|it| it.is_in_stack(sp).then(|| it.sp = sp))
    }
}

impl Monitor {
    pub(crate) fn new(guards: Guards) -> Self {
        Self::watching(guards, kSramBase + kSramSizeBytes)
    }

    fn watching(guards: Guards, sp: u32) -> Self {
        let (state, calls) = (State::Watching, Vec::new());
        Self { guards, state, sp, stack_top: sp, untrusted: 0, sealed: false, calls }
    }

    /// A bit for each register that holds a field. Until the hand-off, the monitor needs to see
    /// only what changes this set, uses it for more than to compute or branch,
    /// or is a jump, a CSR access, a trap, a write to `sp`, or an access to the gate, the control
    /// block or the image controller.
    #[inline]
    pub fn followed_registers(&self) -> u32 {
        self.untrusted
    }

    /// From then on it must see every instruction.
    #[inline]
    pub fn has_handed_off(&self) -> bool {
        self.state == State::HandedOff
    }

    pub(crate) fn hand_off(&mut self) {
        self.state = State::HandedOff;
    }

    pub(crate) fn enter(&mut self) {
        (self.state, self.untrusted) = (State::Idle, 0);
    }

    /// The error is the check that raises the alert.
    #[inline]
    pub(crate) fn retire(&mut self, retired: &Retired) -> Result<(), Guard> {
        let &Retired { class, trapped, destination, value, address, .. } = retired;
        let result = match self.state {
            State::Watching => self.watch(retired),
            State::HandedOff => self.require(Guard::IndirectJump, trapped),
            State::Idle if !trapped && class == Class::Store && address & !3 == REARM => {
                *self = Self::watching(self.guards, self.sp);
                Ok(())
            }
            State::Idle | State::Trapped => Ok(()),
        };
        if trapped && self.state != State::Idle {
            (self.state, self.untrusted) = (State::Trapped, 0);
        } else if !trapped && destination == SP {
            self.sp = value;
        }
        result
    }

    #[inline]
    fn is_in_stack(&self, sp: u32) -> bool {
        self.stack_top.wrapping_sub(sp) <= STACK_BYTES
    }

    #[inline]
    fn require(&self, guard: Guard, holds: bool) -> Result<(), Guard> {
        if holds || !self.guards.has(guard) { Ok(()) } else { Err(guard) }
    }

    #[inline]
    fn watch(&mut self, retired: &Retired) -> Result<(), Guard> {
        let &Retired { class, trapped, sources, destination, value, next_pc, address } = retired;
        let uses_untrusted = sources.iter().any(|source| self.untrusted >> source & 1 != 0);
        let is_harmless = class == Class::Other && (trapped || destination != SP);
        self.require(Guard::Taint, !uses_untrusted || is_harmless)?;
        if trapped {
            return Ok(());
        }

        let untrusted = if class == Class::Load { address & !3 == FIELD } else { uses_untrusted };
        self.untrusted =
            (self.untrusted & !(1 << destination) | u32::from(untrusted) << destination) & !1;
        let in_bounds = destination != SP || self.is_in_stack(value);
        self.require(Guard::StackBounds, in_bounds)?;

        match class {
            Class::Jal if destination == RA => {
                self.calls.push((value, self.sp));
                self.require(Guard::ShadowStack, self.calls.len() <= MAX_CALLS)
            }
            Class::Return => {
                let call = self.calls.pop();
                self.require(Guard::ShadowStack, call == Some((next_pc, self.sp)))
            }
            Class::Indirect => {
                self.hand_off();
                self.require(Guard::IndirectJump, next_pc.is_multiple_of(4))
            }
            Class::CsrRead { pmp } => {
                self.sealed |= pmp;
                Ok(())
            }
            Class::CsrWrite { plain } => self.require(Guard::MappingSeal, plain && !self.sealed),
            Class::Store => {
                self.require(Guard::MappingSeal, !self.sealed || address & !3 != WINDOW)
            }
            _ => Ok(()),
        }
    }
}
