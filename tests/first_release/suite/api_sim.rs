use std::fmt::{Debug, Display};
use std::io::Write;
use std::path::Path;

use cairn_sim::*;
use serde::Serialize;

use crate::checks::Plain;

fn _items() {
    is!(Access: Plain, Clone, Copy, Debug, PartialEq, Eq);
    fields!(Access {
        cycle: u64,
        address: u32,
        write: bool,
        data: u32,
        byte_enables: u8,
        error: bool
    });

    is!(Boot: Plain, Clone, Debug);
    fields!(Boot { verdict: cairn::Verdict, cycles: u64, entry: Option<u32>, run: Run });

    is!(End: Plain, Clone, Copy, Debug, PartialEq, Eq, Display);
    let _ = |status: u32| End::Exited { status };
    let _ = |fault: u32, trap_pc: u32| End::Halted { fault, trap_pc };
    let _ = |pc: u32| End::Spinning { pc };
    let _ = |pc: u32| End::Asleep { pc };
    let _ = [End::StoppedAtEntry, End::Alert, End::CycleLimit];
    takes!(End::trap_cause, (End) -> Option<u8>);

    is!(Job: Plain, Clone, Copy);
    fields!(Job {
        key: &slh_dsa::VerifyingKey,
        message: &[u8],
        signature: &[u8],
        context: &[u8],
        domain: cairn::Domain
    });
    takes!(Job::new, (&slh_dsa::VerifyingKey, &[u8], &[u8]) -> Job);
    takes!(Job::check_key, (&slh_dsa::VerifyingKey) -> cairn::Result<()>);

    let _: usize = MAX_JOB_BYTES;

    is!(Memories: Plain);
    takes!(Memories::new, (&Rom, &[u8], &[u8]) -> cairn::Result<Memories>);
    takes!(Memories::word, (&Memories, u32) -> u32);

    is!(Options: Plain, Clone, Default);
    fields!(Options { lockstep: bool, flash_wait_states: u8, stop_at_entry: bool, rom: Option<Rom>, max_cycles: Option<u64>, record_accesses: bool });

    is!(Phase: Plain, Clone, Copy, Debug, PartialEq, Eq, Serialize);
    fields!(Phase { code: u32, name: &'static str, cycles: u64, hash_busy: u64, bignum_busy: u64 });
    takes!(Phase::name_of, (u32) -> &'static str);

    is!(Rom: Plain, Clone);
    let _: &[u8] = Rom::SHIPPED_ELF;
    let _: u64 = Rom::MAX_ELF_BYTES;
    takes!(Rom::shipped, () -> Rom);
    takes!(Rom::load, (&Path) -> cairn::Result<Rom>);
    takes!(Rom::from_elf, (&[u8]) -> cairn::Result<Rom>);
    takes!(Rom::bytes, (&Rom) -> &[u8]);
    takes!(Rom::locate, (&Rom, u32) -> Option<(&str, u32)>);

    is!(Run: Plain, Clone, Debug);
    fields!(Run { end: End, total_cycles: u64, phases: Vec<Phase>, console: Vec<u8>, accesses: Vec<Access> });

    is!(Verification: Plain, Clone, Debug);
    fields!(Verification { valid: bool, cycles: u64, run: Run });

    is!(Watch: Unpin, Default);
    fields!(Watch { console: Option<&mut dyn Write>, trace: Option<&mut dyn Write>, waveform: Option<&Path> });

    takes!(boot, (&[u8], &[u8], &Options) -> cairn::Result<Boot>);

    takes!(boot_watched, (&[u8], &[u8], &Options, Watch) -> cairn::Result<Boot>);

    takes!(sigverify, (&Job, &Options) -> cairn::Result<Verification>);

    takes!(sigverify_watched, (&Job, &Options, Watch) -> cairn::Result<Verification>);

    let _: Vec<(u32, &str)> = Rom::shipped().functions().collect();
}
