"""Finds the stores to the execution gate."""

from binary.constants import constants_of
from binary.instruction import Instruction
from binary.program import Program

# As in hw/soc/gate.rdl.
_OFFSETS = {"CLASSICAL_WORD": 0x00, "SPX_WORD": 0x04}


def gate_writes(program: Program, register: str) -> list[Instruction]:
    """The stores whose address is always that register's. There is at least one."""
    constants = constants_of(program)
    address = program.debug.constant("kGateBase") + _OFFSETS[register]
    stores = [
        i for i in constants.reached() if i.op == "sw" and constants.addresses(i) == {address}
    ]
    if not stores:
        raise LookupError(f"nothing writes the gate's {register}")
    return stores
