"""The compiled comparison is right for each length that the ROM uses, and wrong when broken."""

import itertools
import tempfile
import unittest
from pathlib import Path

import z3  # type: ignore[import-untyped]
from binary.constants import constants_of
from binary.instruction import ARITHMETIC, UnknownInstructionError
from binary.mutation import Mutation
from binary.program import Program
from binary.rebuild import Recipe

from proofs.comparison import blank_memory_fails, holds, lengths_used
from proofs.machine import SYMBOLIC_ARITHMETIC, DataDependentError, term

SOURCE = "rom/sigverify/comparison.c"

# Each with the number of pairs, beyond those promised, at which it must fail.
MUTANTS = {
    "two mismatches can cancel": (
        0,
        Mutation(SOURCE, "term) | failed;", "term) ^ (launder(failed) & 0);"),
    ),
    "the top bit is not compared": (
        0,
        Mutation(
            SOURCE,
            "launder(recovered ^ share(index)) ^ expected",
            "share(index) ^ ((recovered ^ expected) << 1)",
        ),
    ),
    "one word is a skeleton key": (
        0,
        Mutation(
            SOURCE,
            "^ expected;",
            "^ expected ^ ((recovered ^ expected) & ~mask_if_nonzero(recovered ^ 0x1badc0de));",
        ),
    ),
    "the last pair is not checked": (
        0,
        Mutation(
            SOURCE,
            "= comparison->terms[i];",
            "= i + 1 == comparison->pairs_promised ? share(i) : comparison->terms[i];",
        ),
    ),
    "a match does not succeed": (0, Mutation(SOURCE, "(seal ^", "(seal ^ 1 ^")),
    "old memory leaks into the word": (
        0,
        Mutation(SOURCE, "failed = ~", "failed = comparison->terms[kComparisonMaxPairs - 1] | ~"),
    ),
    "too few pairs will do": (
        -1,
        Mutation(SOURCE, "mask(comparison->pairs_promised)", "mask(comparison->pairs_added)"),
    ),
    "pairs beyond the promise are ignored": (
        1,
        Mutation(SOURCE, "i < comparison->pairs_added", "i < comparison->pairs_promised"),
    ),
}


class ComparisonTest(unittest.TestCase):
    rom: Program

    @classmethod
    def setUpClass(cls) -> None:
        cls.rom = Recipe().shipped()

    def mutant(self, mutation: Mutation) -> Program:
        return Recipe().mutant(Path(self.enterContext(tempfile.TemporaryDirectory())), mutation)

    def test_success_needs_exactly_the_promised_pairs_all_matching(self) -> None:
        lengths = sorted(lengths_used(self.rom))
        print(f"lengths: {lengths}")
        self.assertGreater(lengths[0], 0)
        self.assertLessEqual(lengths[-1], self.rom.debug.constant("kComparisonMaxPairs"))
        for promised, extra in itertools.product(lengths, (0, -1, 1)):
            with self.subTest(promised=promised, added=promised + extra):
                self.assertTrue(holds(self.rom, promised, promised + extra))

    def test_no_pairs_are_never_a_success(self) -> None:
        self.assertTrue(blank_memory_fails(self.rom))
        unguarded = Mutation(SOURCE, "~mask_if_nonzero(comparison->pairs_added)", "0")
        self.assertFalse(blank_memory_fails(self.mutant(unguarded)))

    def test_the_rom_uses_only_the_seals_that_are_proved(self) -> None:
        calls = self.rom.calls_to("comparison_word")
        seals = {seal for call in calls for seal in constants_of(self.rom).before(call, "a1")}
        self.assertEqual(seals, set(map(self.rom.debug.constant, ("kSealClassical", "kSealSpx"))))

    def test_each_mutant_has_a_counterexample(self) -> None:
        length = min(lengths_used(self.rom) - {1})
        for name, (extra, mutation) in MUTANTS.items():
            with self.subTest(name):
                self.assertFalse(holds(self.mutant(mutation), length, length + extra))

    def test_a_new_length_is_found(self) -> None:
        known = lengths_used(self.rom)
        for mutation in (
            Mutation(
                "rom/sigverify/sigverify.c", "kCopies + kClassicalPairs", "kComparisonMaxPairs"
            ),
            Mutation(
                "rom/base/spx_params.c",
                "kCoreSha256, 16, 7, 9, 12, 14,",
                "kCoreSha256, 16, 1, 1, 1, 1,",
            ),
        ):
            with self.subTest(mutation.new):
                self.assertEqual(len(lengths_used(self.mutant(mutation)) - known), 1)

    def test_what_the_machine_cannot_run_is_an_error(self) -> None:
        for error, statement in (
            (UnknownInstructionError, '__asm__ volatile("csrr zero, mcause");'),
            (UnknownInstructionError, '__asm__ volatile("mulh zero, zero, zero");'),
            (DataDependentError, "if (recovered != expected) { return; }"),
        ):
            with self.subTest(statement):
                start = "const uint32_t index ="
                mutant = self.mutant(Mutation(SOURCE, start, f"{statement} {start}"))
                self.assertRaises(error, holds, mutant, 1, 1)

    def test_arithmetic_on_terms_agrees_with_arithmetic_on_numbers(self) -> None:
        edges = (0, 1, 31, 33, 0x7FFF_FFFF, 0x8000_0000, 0x9E37_79B1, 0xFFFF_FFFF)
        for op, a, b in itertools.product(ARITHMETIC, edges, edges):
            result = z3.simplify(SYMBOLIC_ARITHMETIC[op](term(a), term(b))).as_long()
            self.assertEqual(result, ARITHMETIC[op](a, b), f"{op} {a:#x}, {b:#x}")
