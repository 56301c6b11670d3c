"""Checks that the ROM keeps the monitor's rule for the attacker's words on every path.

The monitor enforces it as the ROM runs. A path that broke it would refuse a good image.
"""

from binary.instruction import BRANCHES, LOADS, STORES, Instruction
from binary.paths import walk
from binary.program import Program


def _field_loads(program: Program) -> list[Instruction]:
    loads = [i for i in program.code.values() if i.op in LOADS and i.rd != "zero"]
    fields = [i for i in loads if i.function in _READERS]
    if {i.function for i in fields} != set(_READERS):
        raise LookupError(f"the ROM does not load a field in each of {_READERS}")
    return fields


def leaked_image_words(program: Program) -> list[str]:
    sources = _field_loads(program)
    complaints = set()

    def step(instruction: Instruction, tainted: frozenset[str]) -> frozenset[str]:
        uses_taint = bool(tainted & {instruction.rs1, instruction.rs2})
        if uses_taint and (
            instruction.op in (*LOADS, *STORES, "jalr", "csr") or instruction.rd == "sp"
        ):
            complaints.add(f"a word of the image leaks: {instruction}")
        if instruction.is_return and instruction.function == "declassify" and tainted - _SAVED:
            complaints.add(f"declassify leaves a word of the image in {sorted(tainted - _SAVED)}")
        if instruction.op in (*BRANCHES, *STORES):
            return tainted
        target = {instruction.rd}
        return tainted | target if uses_taint or instruction in sources else tainted - target

    nothing: frozenset[str] = frozenset()
    walk(program, [program.symbols["reset"]], nothing, step)
    return sorted(complaints)


_READERS = ("image_word", "image_bits_are_within", "image_words_are_apart")

# The caller restores these.
_SAVED = frozenset(f"s{number}" for number in range(12))
