"""Checks on what the ROM is made of. Each gives its complaints, and none if it passes."""

from binary.constants import constants_of
from binary.instruction import BRANCHES, LOADS, STORES, Instruction, signed
from binary.paths import RecursiveCallError, walk
from binary.program import Program

# The monitor's limits.
MAX_STACK_BYTES = 4 * 1024
MAX_OPEN_CALLS = 16

MIN_FREE_BYTES = 10 * 1024


def narrow_accesses(program: Program) -> list[str]:
    narrow = set(LOADS + STORES) - {"lw", "sw"}
    return [f"not a word access: {i}" for i in program.code.values() if i.op in narrow]


def indirect_jumps(program: Program) -> list[str]:
    jumps = [i for i in program.code.values() if i.op == "jalr" and not i.is_return]
    if [i.function for i in jumps] == ["handoff"]:
        return []
    return [f"indirect: {i}" for i in jumps] or ["handoff has no jump to the firmware"]


def recursion(program: Program) -> list[str]:
    try:
        walk(program, program.entry_points, (), lambda _, state: state)
    except RecursiveCallError as call:
        return [f"recursive call: {call}"]
    return []


def call_depth(program: Program) -> int:
    """The most calls that are open at once, each of which takes a place in the monitor."""
    depths = {0}

    def step(instruction: Instruction, depth: int) -> int:
        depth += instruction.is_call - instruction.is_return
        depths.add(depth)
        return depth

    walk(program, [program.symbols["reset"]], 0, step)
    return max(depths)


def deep_calls(program: Program) -> list[str]:
    depth = call_depth(program)
    return [f"{depth} calls may be open at once"] if depth > MAX_OPEN_CALLS else []


def stack_bound(program: Program) -> int | None:
    """The most bytes on any path, or None if that depends on data or passes the end of SRAM."""
    limit = program.debug.constant("kSramSizeBytes")
    depths = {0}

    def step(instruction: Instruction, depth: int) -> int | None:
        if instruction.rd != "sp":
            return depth
        if instruction.function in ("reset", "trap"):
            return 0
        by_constant = (instruction.op, instruction.rs1, instruction.rs2) == ("add", "sp", None)
        depth = depth - signed(instruction.imm) if by_constant else limit
        depths.add(depth)
        return depth if 0 <= depth < limit else None

    walk(program, program.entry_points, 0, step)
    return max(depths) if min(depths) >= 0 and max(depths) < limit else None


def deep_stack(program: Program) -> list[str]:
    bound = stack_bound(program)
    if bound is None:
        return ["the stack has no static bound"]
    return [f"the stack may take {bound} bytes"] if bound > MAX_STACK_BYTES else []


def too_large(program: Program) -> list[str]:
    free = program.debug.constant("kRomSizeBytes") - len(program.image)
    return [f"only {free} bytes of ROM are free"] if free < MIN_FREE_BYTES else []


def magic_constants(program: Program) -> list[str]:
    constants = constants_of(program)
    results = [(i, constants.results(i)) for i in constants.reached()]
    complaints = []
    for name in ("kClassicalSuccess", "kSpxSuccess", "kUnlockWord"):
        word = program.debug.constant(name)
        if word.to_bytes(4, "little") in program.image:
            complaints.append(f"{name} is in the image as data")
        complaints += [f"{name} is made by {i}" for i, values in results if word in values]
    return complaints


def self_comparisons(program: Program) -> list[str]:
    """What is left when a compiler finds that two copies of a value are one."""
    comparing = {*BRANCHES, "xor", "sub", "slt", "sltu"}
    return [
        f"a register against itself: {i}"
        for i in program.code.values()
        if i.op in comparing and i.rs1 == i.rs2
    ]
