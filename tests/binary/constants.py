"""Constant propagation: the values that a register can get from the ROM's own contents alone."""

from collections import defaultdict
from functools import cache
from itertools import product

from binary.instruction import ARITHMETIC, MASK, Instruction
from binary.paths import successors
from binary.program import Program

# None stands for any value that is not a constant, or that was not followed.
Values = frozenset[int | None]
Registers = dict[str, Values]
UNKNOWN: Values = frozenset([None])

# Where paths meet, a register keeps about this many values. That ends a loop's counting.
_MAX_VALUES = 6


class Constants:
    """Follows registers and loads from ROM, into calls and back. Stored values are not followed."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._before: dict[int, Registers] = {}
        self._pending: set[int] = set()
        self._callers: dict[int, set[int]] = defaultdict(set)
        for address in program.entry_points:
            self._reach(address, {})
        while self._pending:
            address = min(self._pending)
            self._pending.remove(address)
            self._advance(program.at(address))

    def reached(self) -> list[Instruction]:
        return [self._program.at(address) for address in sorted(self._before)]

    def before(self, instruction: Instruction, register: str) -> Values:
        if register == "zero":
            return frozenset([0])
        return self._before.get(instruction.address, {}).get(register, UNKNOWN)

    def addresses(self, access: Instruction) -> Values:
        bases = self.before(access, access.rs1)
        return frozenset(None if base is None else (base + access.imm) & MASK for base in bases)

    def results(self, instruction: Instruction) -> Values:
        if instruction.op == "lw":
            addresses = self.addresses(instruction)
            return frozenset(None if a is None else self._program.word(a) for a in addresses)
        if instruction.op not in ARITHMETIC:
            return UNKNOWN
        operate = ARITHMETIC[instruction.op]
        rights = self.before(instruction, instruction.rs2) if instruction.rs2 else [instruction.imm]
        return frozenset(
            None if a is None or b is None else operate(a, b)
            for a, b in product(self.before(instruction, instruction.rs1), rights)
        )

    def _advance(self, instruction: Instruction) -> None:
        registers = self._before[instruction.address]
        if instruction.rd != "zero":
            registers = {**registers, instruction.rd: self.results(instruction)}
        if instruction.is_call:
            self._reach(instruction.imm, registers)
            self._resume(instruction, registers)
            return
        if instruction.op == "jalr":
            for call in self._callers[instruction.address]:
                self._pending.add(call)
        for successor in successors(instruction):
            self._reach(successor, registers)

    def _resume(self, call: Instruction, registers: Registers) -> None:
        """After a call, whatever the callee may have written is what it held at a return."""
        written, returns = _summary(self._program, call.imm)
        for exit_ in returns:
            self._callers[exit_.address].add(call.address)
            if exit_.address in self._before:
                self._reach(call.next, registers | {r: self.before(exit_, r) for r in written})

    def _reach(self, address: int, registers: Registers) -> None:
        old = self._before.get(address)
        new = registers
        if old is not None:
            new = {
                name: _join(old.get(name, UNKNOWN), registers.get(name, UNKNOWN))
                for name in old.keys() | registers.keys()
            }
        if new != old:
            self._before[address] = new
            self._pending.add(address)


def _join(old: Values, new: Values) -> Values:
    if new <= old:
        return old
    return old | (new if len(old) < _MAX_VALUES else UNKNOWN)


@cache
def _summary(program: Program, entry: int) -> tuple[set[str], list[Instruction]]:
    """The caller-saved registers that a function or its callees write, and its own returns."""
    own = _reachable(program, entry, into_calls=False)
    written = {i.rd for i in _reachable(program, entry, into_calls=True)}
    return {name for name in written if name[0] in "at"}, [i for i in own if i.is_return]


def _reachable(program: Program, entry: int, into_calls: bool) -> list[Instruction]:
    found: dict[int, Instruction] = {}
    pending = [entry]
    while pending:
        address = pending.pop()
        # A call that never returns may be followed by padding.
        if address not in found and (instruction := program.code.get(address)):
            found[address] = instruction
            if instruction.is_call:
                pending.append(instruction.next)
            if into_calls or not instruction.is_call:
                pending += successors(instruction)
    return list(found.values())


@cache
def constants_of(program: Program) -> Constants:
    return Constants(program)
