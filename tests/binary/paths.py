"""Follows every path through a program: into calls, out of them, and both ways at a branch."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from binary.instruction import BRANCHES, Instruction
from binary.program import Program

State = TypeVar("State", bound=Hashable)


class RecursiveCallError(Exception):
    pass


def walk(
    program: Program,
    starts: Iterable[int],
    initial: State,
    step: Callable[[Instruction, State], State | None],
) -> None:
    """Calls `step` once for each instruction, chain of callers and state that a path can reach.

    It gives the state after the instruction, or None to end that path. It must have finitely many.
    """
    pending: list[tuple[int, tuple[int, ...], State]] = [(start, (), initial) for start in starts]
    seen = set()
    while pending:
        place = pending.pop()
        if place in seen:
            continue
        seen.add(place)
        address, callers, before = place
        instruction = program.at(address)
        state = step(instruction, before)
        if state is None:
            continue
        if instruction.is_call:
            if instruction.next in callers:
                raise RecursiveCallError(str(instruction))
            pending.append((instruction.imm, (*callers, instruction.next), state))
        elif instruction.is_return and callers:
            pending.append((callers[-1], callers[:-1], state))
        else:
            pending += [(successor, callers, state) for successor in successors(instruction)]


def successors(instruction: Instruction) -> list[int]:
    """Where control goes next, for all but a direct call. An indirect call is taken to return."""
    if instruction.op in BRANCHES:
        return [instruction.next, instruction.imm]
    if instruction.op == "jal":
        return [instruction.imm]
    if instruction.op == "jalr" and instruction.rd == "zero":
        return []
    return [instruction.next]
