"""Runs the ROM's machine code on z3 terms."""

import operator
from collections.abc import Callable
from typing import Any

import z3  # type: ignore[import-untyped]
from binary.instruction import ARITHMETIC, BRANCHES, MASK, Instruction, UnknownInstructionError
from binary.program import Program

# An int, or a z3 bit-vector of 32 bits.
Word = Any

SYMBOLIC_ARITHMETIC: dict[str, Callable[[Word, Word], Word]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "sll": lambda a, b: a << (b & 31),
    "srl": lambda a, b: z3.LShR(a, b & 31),
    "sra": lambda a, b: a >> (b & 31),
    "slt": lambda a, b: z3.If(a < b, term(1), term(0)),
    "sltu": lambda a, b: z3.If(z3.ULT(a, b), term(1), term(0)),
}

_RETURN_ADDRESS = 0
_MAX_STEPS = 100_000


class DataDependentError(Exception):
    """An address or a branch depends on a symbol, so the run would not stand for every input."""


def term(word: Word) -> Word:
    return z3.BitVecVal(word, 32) if isinstance(word, int) else word


def any_word() -> Word:
    return z3.FreshConst(z3.BitVecSort(32))


class Machine:
    """Memory outside the ROM starts arbitrary. So does each register that a call does not set."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._registers: dict[str, Word] = {}
        self.memory: dict[int, Word] = {}

    def call(self, function: str, *arguments: Word) -> Word:
        address = self._enter(function, arguments)
        for _ in range(_MAX_STEPS):
            if address == _RETURN_ADDRESS:
                return self._read("a0")
            address = self._execute(self._program.at(address))
        raise RuntimeError(f"{function} does not return")

    def arguments_for(self, callee: str, function: str, *arguments: Word) -> list[Word]:
        """What `function` passes to `callee`. Its other calls are skipped, with any result."""
        address = self._enter(function, arguments)
        for _ in range(_MAX_STEPS):
            if address == self._program.symbols[callee]:
                return [self._read(f"a{i}") for i in range(8)]
            instruction = self._program.at(address)
            if instruction.is_call and instruction.imm != self._program.symbols[callee]:
                self._registers = {r: v for r, v in self._registers.items() if r[0] == "s"}
                address = instruction.next
            else:
                address = self._execute(instruction)
        raise RuntimeError(f"{function} does not call {callee}")

    def _enter(self, function: str, arguments: tuple[Word, ...]) -> int:
        self._registers = {f"a{i}": argument for i, argument in enumerate(arguments)}
        self._registers |= {"ra": _RETURN_ADDRESS, "sp": self._program.symbols["stack_top"]}
        return self._program.symbols[function]

    def _execute(self, i: Instruction) -> int:
        """Gives the address of the next instruction."""
        left = self._read(i.rs1)
        right = self._read(i.rs2) if i.rs2 else i.imm
        if i.op in ARITHMETIC:
            if isinstance(left, int) and isinstance(right, int):
                self._registers[i.rd] = ARITHMETIC[i.op](left, right)
            else:
                self._registers[i.rd] = SYMBOLIC_ARITHMETIC[i.op](term(left), term(right))
        elif i.op == "lw":
            self._registers[i.rd] = self._load(_word_address(i, left))
        elif i.op == "sw":
            address = _word_address(i, left)
            if self._program.word(address) is not None:
                raise RuntimeError(f"a store to the ROM: {i}")
            self.memory[address] = right
        elif i.op in BRANCHES:
            return i.imm if BRANCHES[i.op](_known(i, left), _known(i, right)) else i.next
        elif i.op in ("jal", "jalr"):
            self._registers[i.rd] = i.next
            return (_known(i, left) + i.imm) & MASK & ~1
        else:
            raise UnknownInstructionError(str(i))
        return i.next

    def _read(self, register: str) -> Word:
        if register == "zero":
            return 0
        if register not in self._registers:
            self._registers[register] = any_word()
        return self._registers[register]

    def _load(self, address: int) -> Word:
        if address not in self.memory:
            in_rom = self._program.word(address)
            self.memory[address] = any_word() if in_rom is None else in_rom
        return self.memory[address]


def _known(instruction: Instruction, word: Word) -> int:
    if not isinstance(word, int):
        raise DataDependentError(str(instruction))
    return word


def _word_address(access: Instruction, base: Word) -> int:
    address = (_known(access, base) + access.imm) & MASK
    if address % 4:
        raise RuntimeError(f"a misaligned access: {access}")
    return address
