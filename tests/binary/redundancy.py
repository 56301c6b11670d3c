"""Checks that what the source does twice, the machine code does twice."""

from collections.abc import Collection

from binary.gate_writes import gate_writes
from binary.instruction import Instruction
from binary.paths import walk
from binary.program import Program


def single_calls(program: Program) -> list[str]:
    """Counts along paths, because the compiler may copy one call to several places."""
    gate_try = gate_writes(program, "SPX_WORD")
    goals = {
        "device_read": gate_try,
        "plan_make": gate_try,
        "image_hash_message": gate_try,
        "comparison_word": gate_try,
        "spx_digest_message": program.calls_to("spx_recover_root"),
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


def shared_by_the_hand_off(program: Program) -> list[str]:
    """A flipped bit of ROM in a function that both call would spoil both alike."""
    shared = _callees(program, "map_code") & _callees(program, "mapping_differs")
    return [f"the mapping and its read-back both call {name}" for name in sorted(shared)]


def shared_by_the_recheck(program: Program) -> list[str]:
    """One lasting fault in a function that both call would spoil all three looks at the policy."""
    first = _callees(program, "device_read") | _callees(program, "plan_make")
    again = _callees(program, "recheck_manifest") | _callees(program, "recheck_plan")
    return [f"the evaluations and the recheck both call {name}" for name in sorted(first & again)]


def _callees(program: Program, function: str) -> set[str]:
    jumps = [i for i in program.code.values() if i.function == function and i.op == "jal"]
    if function not in program.symbols:
        raise LookupError(f"the ROM has no {function}")
    direct = {program.at(jump.imm).function for jump in jumps} - {function}
    return direct.union(*(_callees(program, callee) for callee in direct))
