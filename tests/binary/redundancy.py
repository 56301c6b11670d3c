"""Checks that what the source does twice, the machine code does twice."""

import re
from collections.abc import Collection

from binary.gate_writes import gate_writes
from binary.instruction import BRANCHES, STORES, Instruction
from binary.paths import walk
from binary.program import Program


def single_calls(program: Program) -> list[str]:
    """Counts along paths, because the compiler may copy one call to several places."""
    gate_try = gate_writes(program, "SPX_WORD")
    goals = {
        "device_read": gate_try,
        "plan_make": gate_try,
        "message_hash": gate_try,
        "comparison_word": gate_try,
        "slh_digest_message": program.calls_to("slh_verify"),
    }
    return [
        f"{function} is not called twice on every path to the gate"
        for function, goal in goals.items()
        if _calls_on_paths(program, function, goal) != {2}
    ]


def _calls_on_paths(program: Program, function: str, goal: Collection[Instruction]) -> set[int]:
    """How often, up to twice, `function` can have been entered between reset and a goal."""
    entry = program.symbols.get(function)
    ends = {instruction.address for instruction in goal}
    counts = set()

    def step(instruction: Instruction, count: int) -> int | None:
        if instruction.address in ends:
            counts.add(count)
            return None
        return min(count + (instruction.op == "jal" and instruction.imm == entry), 2)

    walk(program, [program.symbols["reset"]], 0, step)
    return counts


def bare_requirements(program: Program) -> list[str]:
    """Each REQUIRE must OR its failure into the doubt word, and also branch on it."""
    lines = [
        f"{path.relative_to(program.sources)}:{number}"
        for path in sorted(program.sources.glob("rom/boot/*.c"))
        for number, text in enumerate(path.read_text().splitlines(), 1)
        if re.match(r"\s*REQUIRE\(", text)
    ]
    if not lines:
        raise LookupError("the sources have no REQUIRE")
    ors = [i for i in program.code.values() if i.op == "or" and i.rs2]
    return [
        f"the REQUIRE at {line} lacks its branch or its store to the doubt word"
        for line in lines
        if not any(
            i.line == line and _is_tested(program, i) and _is_stored(program, i) for i in ors
        )
    ]


def _is_tested(program: Program, merge: Instruction) -> bool:
    """Whether the next branch tests an operand of `merge`, unchanged, against zero."""
    operands = {merge.rs1, merge.rs2}
    instruction = merge
    while instruction.op not in (*BRANCHES, "jal", "jalr"):
        operands.discard(instruction.rd)
        instruction = program.at(instruction.next)
    return instruction.rs1 in operands and instruction.rs2 == "zero"


def _is_stored(program: Program, merge: Instruction) -> bool:
    """Whether the result reaches the doubt word on both sides of the branch.

    The compiler may gather the next requirements into the same register before it stores that.
    """
    offset = program.debug.offset_of("plan", "job") + program.debug.offset_of("image_job", "doubt")
    lost = []

    def step(instruction: Instruction, holders: frozenset[str]) -> frozenset[str] | None:
        stores_it = instruction.op in STORES and instruction.rs2 in holders
        if stores_it and instruction.imm == offset and instruction.rs1 != "sp":
            return None
        passes_on = instruction.op == "or" or instruction.is_move
        if passes_on and holders & {instruction.rs1, instruction.rs2}:
            return holders | {instruction.rd}
        if instruction.is_call or instruction.is_return:
            lost.append(instruction)
            return None
        return holders - {instruction.rd}

    walk(program, [merge.next], frozenset([merge.rd]), step)
    return not lost
