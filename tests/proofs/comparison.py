"""What the compiled comparison must do, and the lengths that the compiled ROM asks of it."""

import z3  # type: ignore[import-untyped]
from binary.constants import constants_of
from binary.instruction import MASK
from binary.program import Program
from binary.tools import TIMEOUT_SECONDS

from proofs.machine import Machine, Word, any_word, term


def lengths_used(program: Program) -> set[int]:
    """Every length that any call of comparison_begin can pass."""
    lengths = set()
    for call in program.calls_to("comparison_begin"):
        if call.function == "spx_recover_root":
            passed = _spx_lengths(program)
        else:
            passed = list(constants_of(program).before(call, "a1"))
        if not all(isinstance(length, int) for length in passed):
            raise LookupError(f"cannot tell what length this passes: {call}")
        lengths.update(passed)
    return lengths


def _spx_lengths(program: Program) -> list[Word]:
    """Runs spx_recover_root's own arithmetic on each parameter set in the ROM's table."""
    debug, table = program.debug, program.symbols["kSpxParamsTable"]
    job = debug.constant("kSramBase")
    derivations = job + debug.size_of("spx_job")
    lengths = []
    for params in range(
        table, table + program.sizes["kSpxParamsTable"], debug.size_of("spx_params")
    ):
        machine = Machine(program)
        machine.memory[job + debug.offset_of("spx_job", "params")] = params
        for copy in range(debug.constant("kCopies")):
            derivation = derivations + copy * debug.size_of("spx_derivation")
            machine.memory[derivation + debug.offset_of("spx_derivation", "job")] = job
        passed = machine.arguments_for(
            "comparison_begin", "spx_recover_root", derivations, any_word()
        )
        lengths.append(passed[1])
    return lengths


def holds(program: Program, promised: int, added: int) -> bool:
    """Whether the claim is true for either seal, all pairs, and all that memory held before.

    With as many pairs as promised, the word is the success word if all match, and all ones if not.
    With any other number it is never the success word.
    """
    constant = program.debug.constant
    is_spx = z3.FreshBool()
    seal = z3.If(is_spx, term(constant("kSealSpx")), term(constant("kSealClassical")))
    success = z3.If(is_spx, term(constant("kSpxSuccess")), term(constant("kClassicalSuccess")))
    pairs = [(any_word(), any_word()) for _ in range(added)]

    machine, comparison = Machine(program), constant("kSramBase")
    machine.call("comparison_begin", comparison, promised)
    for recovered, expected in pairs:
        machine.call("comparison_add", comparison, recovered, expected)
    word = term(machine.call("comparison_word", comparison, seal))

    if added != promised:
        return _is_valid(word != success)
    all_match = z3.And([recovered == expected for recovered, expected in pairs])
    return _is_valid(z3.And(success != MASK, word == z3.If(all_match, success, term(MASK))))


def blank_memory_fails(program: Program) -> bool:
    """Whether a comparison with no pairs gives all ones, even if it was never begun."""
    machine, comparison = Machine(program), program.debug.constant("kSramBase")
    machine.memory[comparison + program.debug.offset_of("comparison", "pairs_added")] = 0
    return _is_valid(term(machine.call("comparison_word", comparison, any_word())) == MASK)


def _is_valid(claim: Word) -> bool:
    solver = z3.SolverFor("QF_BV")
    solver.set(timeout=1000 * TIMEOUT_SECONDS)
    solver.add(z3.Not(claim))
    answer = solver.check()
    if answer == z3.unknown:
        raise RuntimeError(f"z3 gave no answer: {solver.reason_unknown()}")
    return bool(answer == z3.unsat)
