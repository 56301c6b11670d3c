"""Checks that the two success words go from the comparison to the gate in registers alone."""

from binary.constants import constants_of
from binary.gate_writes import gate_writes
from binary.instruction import ARITHMETIC, STORES, Instruction
from binary.paths import walk
from binary.program import Program

# The registers that hold the word itself, and those that hold anything computed from it.
Holders = tuple[frozenset[str], frozenset[str]]


def words_through_memory(program: Program) -> list[str]:
    complaints = {
        f"the word may be spilled as it is built: {i}"
        for i in program.code.values()
        if i.function == "comparison_word" and (i.op in STORES or i.is_call)
    }
    complaints |= _follow(program, "kSealClassical", "CLASSICAL_WORD")
    complaints |= _follow(program, "kSealSpx", "SPX_WORD")
    return sorted(complaints)


def _follow(program: Program, seal_name: str, register: str) -> set[str]:
    """Follows one word on every path from reset, through callees, callers and the second slot."""
    constants, seal = constants_of(program), program.debug.constant(seal_name)
    calls = [i for i in program.calls_to("comparison_word") if constants.before(i, "a1") == {seal}]
    sources = {call.next for call in calls if call.is_call}
    writes = {store.address for store in gate_writes(program, register)}
    complaints = set()

    def step(instruction: Instruction, holders: Holders) -> Holders:
        copies, derived = holders
        if instruction.address in sources:
            copies, derived = copies | {"a0"}, derived | {"a0"}

        if instruction.address in writes:
            if instruction.rs2 not in copies:
                complaints.add(f"{register} is not straight from the comparison: {instruction}")
        elif instruction.op in STORES and instruction.rs2 in derived:
            complaints.add(f"the word for {register} is stored: {instruction}")

        is_copy = instruction.is_move and instruction.rs1 in copies
        is_derived = _keeps_most(instruction) and derived & {instruction.rs1, instruction.rs2}
        target = {instruction.rd}
        return (
            copies | target if is_copy else copies - target,
            derived | target if is_derived else derived - target,
        )

    nothing: Holders = (frozenset(), frozenset())
    walk(program, [program.symbols["reset"]], nothing, step)
    return complaints


def _keeps_most(instruction: Instruction) -> bool:
    """The status that the ROM takes from a word is its top few bits, and may go anywhere."""
    return instruction.op in ARITHMETIC and not (instruction.op == "srl" and instruction.imm > 16)
