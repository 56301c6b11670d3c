"""Checks on what the ROM is made of. Each gives its complaints, and none if it passes."""

from binary.constants import constants_of
from binary.instruction import BRANCHES, LOADS, STORES, Instruction, signed
from binary.paths import RecursiveCallError, walk
from binary.program import Program

MAX_STACK_BYTES = 4 * 1024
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


def _borrowings_of_sp(program: Program) -> set[int]:
    """Where sp is saved in a register, changed for one CSR read, and put back."""
    code = list(program.code.values())
    return {
        instruction.address
        for save, change, read, restore in zip(code, code[1:], code[2:], code[3:], strict=False)
        if save.is_move and save.rs1 == "sp" and change.rd == "sp" and read.op == "csr"
        if restore.is_move and restore.rs1 == save.rd != read.rd
        for instruction in (change, restore)
    }


def whole_csr_writes(program: Program) -> list[str]:
    """One misdirected fetch must bring no CSR write, nor complete one from half of a read."""
    accesses = [i for i in program.code.values() if i.op == "csr" and i.function != "trap"]
    writes = [i for i in accesses if not i.text.startswith("csrrs") or i.rs1 != "zero"]
    return [f"a write within one word: {i}" for i in writes if i.address % 4 == 0] + [
        f"a read across two words: {i}" for i in accesses if i not in writes and i.address % 4
    ]


def stack_bound(program: Program) -> int | None:
    """The most bytes on any path, or None if that depends on data or passes the end of SRAM."""
    limit = program.debug.constant("kSramSizeBytes")
    depths = {0}
    borrowed = _borrowings_of_sp(program)

    def step(instruction: Instruction, depth: int) -> int | None:
        if instruction.rd != "sp" or instruction.address in borrowed:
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
