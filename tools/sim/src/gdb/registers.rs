//! Ibex's registers, as GDB is told of them.

use std::sync::LazyLock;

use cairn_iss::csr::{MCAUSE, MEPC, MIE, MIP, MSCRATCH, MSTATUS, MTVAL, MTVEC};
use gdbstub::arch::Arch;

pub(super) const CSRS: [(&str, u32); 8] = [
    ("mstatus", MSTATUS),
    ("mie", MIE),
    ("mtvec", MTVEC),
    ("mscratch", MSCRATCH),
    ("mepc", MEPC),
    ("mcause", MCAUSE),
    ("mtval", MTVAL),
    ("mip", MIP),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Registers {
    pub x: [u32; 32],
    pub pc: u32,
    pub csrs: [u32; CSRS.len()],
}

impl gdbstub::arch::Registers for Registers {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.pc
    }

    fn gdb_serialize(&self, mut write_byte: impl FnMut(Option<u8>)) {
        bytemuck::bytes_of(self).iter().for_each(|&byte| write_byte(Some(byte)));
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        bytemuck::try_pod_read_unaligned(bytes).map(|registers| *self = registers).map_err(drop)
    }
}

static DESCRIPTION: LazyLock<String> = LazyLock::new(|| {
    let register = |name: &str, kind| format!(r#"<reg name="{name}" bitsize="32" type="{kind}"/>"#);
    let kind = |number| ["int", "code_ptr", "data_ptr"].get(number).copied().unwrap_or("int");
    let core: String =
        (0..32).map(|number| register(&format!("x{number}"), kind(number))).collect();
    let (pc, csrs) =
        (register("pc", "code_ptr"), CSRS.map(|(name, _)| register(name, "int")).concat());
    format!(
        r#"<target version="1.0"><architecture>riscv:rv32</architecture><osabi>none</osabi>
        <feature name="org.gnu.gdb.riscv.cpu">{core}{pc}</feature>
        <feature name="org.gnu.gdb.riscv.csr">{csrs}</feature></target>"#
    )
});

pub(super) enum Ibex {}

impl Arch for Ibex {
    type Usize = u32;
    type Registers = Registers;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        Some(&DESCRIPTION)
    }
}
