"""RV32IMC instructions as objdump decodes them, each compressed one as its 32-bit equivalent."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

MASK = 0xFFFF_FFFF


def signed(value: int) -> int:
    return value - (value >> 31 << 32)


# Division and the high products are left out: the ROM has none, and they would be refused.
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": lambda a, b: (a + b) & MASK,
    "sub": lambda a, b: (a - b) & MASK,
    "mul": lambda a, b: (a * b) & MASK,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "sll": lambda a, b: (a << (b & 31)) & MASK,
    "srl": lambda a, b: a >> (b & 31),
    "sra": lambda a, b: (signed(a) >> (b & 31)) & MASK,
    "slt": lambda a, b: int(signed(a) < signed(b)),
    "sltu": lambda a, b: int(a < b),
}
BRANCHES: dict[str, Callable[[int, int], bool]] = {
    "beq": lambda a, b: a == b,
    "bne": lambda a, b: a != b,
    "blt": lambda a, b: signed(a) < signed(b),
    "bge": lambda a, b: signed(a) >= signed(b),
    "bltu": lambda a, b: a < b,
    "bgeu": lambda a, b: a >= b,
}
LOADS = ("lw", "lh", "lhu", "lb", "lbu")
STORES = ("sw", "sh", "sb")

_WITH_IMMEDIATE = {
    **{f"{op}i": op for op in ("add", "and", "or", "xor", "sll", "srl", "sra", "slt")},
    "sltiu": "sltu",
}
_EXPANSIONS = {
    **{
        f"c.{op}": op + " {0} {0} {1}"
        for op in ("add", "sub", "and", "or", "xor", "addi", "andi", "slli", "srli", "srai")
    },
    "c.addi16sp": "addi {0} {0} {1}",
    "c.addi4spn": "addi {0} {1} {2}",
    "c.li": "addi {0} zero {1}",
    "c.lui": "lui {0} {1}",
    "c.mv": "addi {0} {1} 0",
    "c.lw": "lw {0} {1} {2}",
    "c.lwsp": "lw {0} {1} {2}",
    "c.sw": "sw {0} {1} {2}",
    "c.swsp": "sw {0} {1} {2}",
    "c.beqz": "beq {0} zero {1}",
    "c.bnez": "bne {0} zero {1}",
    "c.j": "jal zero {0}",
    "c.jal": "jal ra {0}",
    "c.jr": "jalr zero 0 {0}",
    "c.jalr": "jalr ra 0 {0}",
}


class UnknownInstructionError(Exception):
    pass


@dataclass(frozen=True)
class Instruction:
    """Arithmetic is `rd = rs1 op (rs2 or imm)`. For a jump or a branch, `imm` is its target."""

    address: int
    size: int
    function: str
    line: str  # path:number
    text: str
    op: str = "unknown"
    rd: str = "zero"
    rs1: str = "zero"
    rs2: str | None = None
    imm: int = 0

    def __str__(self) -> str:
        return f"{self.address:x} `{self.text}` in {self.function} ({self.line})"

    @property
    def next(self) -> int:
        return self.address + self.size

    @property
    def is_call(self) -> bool:
        return self.op == "jal" and self.rd != "zero"

    @property
    def is_return(self) -> bool:
        return (self.op, self.rd, self.rs1, self.imm) == ("jalr", "zero", "ra", 0)

    @property
    def is_move(self) -> bool:
        return (self.op, self.rs2, self.imm) == ("add", None, 0)


def decode(place: Instruction) -> Instruction:
    """Fills in the operation from the text. One that is not known stays "unknown"."""
    op, *x = re.findall(r"[^\s,()]+", place.text)
    if op in _EXPANSIONS:
        op, *x = _EXPANSIONS[op].format(*x).split()

    if op in ARITHMETIC:
        return replace(place, op=op, rd=x[0], rs1=x[1], rs2=x[2])
    if op in _WITH_IMMEDIATE:
        return replace(place, op=_WITH_IMMEDIATE[op], rd=x[0], rs1=x[1], imm=int(x[2], 0) & MASK)
    if op in ("lui", "auipc"):
        value = (int(x[1], 0) << 12) + (place.address if op == "auipc" else 0)
        return replace(place, op="add", rd=x[0], imm=value & MASK)
    if op in LOADS or op == "jalr":
        return replace(place, op=op, rd=x[0], rs1=x[2], imm=int(x[1]) & MASK)
    if op in STORES:
        return replace(place, op=op, rs2=x[0], rs1=x[2], imm=int(x[1]) & MASK)
    if op in BRANCHES:
        return replace(place, op=op, rs1=x[0], rs2=x[1], imm=int(x[2], 16))
    if op == "jal":
        return replace(place, op=op, rd=x[0], imm=int(x[1], 16))
    if op.startswith("csrr"):
        return replace(place, op="csr", rd=x[0], rs1="zero" if op.endswith("i") else x[2])
    return place
