"""The shipped ROM passes every check. controls_test.py shows that each of them can fail."""

import tempfile
import unittest
from pathlib import Path

from binary import redundancy, shape, success_words
from binary.program import Program
from binary.rebuild import Recipe, differences


class ShippedTest(unittest.TestCase):
    rom: Program
    maxDiff = None

    @classmethod
    def setUpClass(cls) -> None:
        cls.rom = Recipe().shipped()

    def test_every_access_is_a_word(self) -> None:
        self.assertEqual(shape.narrow_accesses(self.rom), [])

    def test_only_the_handoff_is_indirect(self) -> None:
        self.assertEqual(shape.indirect_jumps(self.rom), [])

    def test_no_one_word_writes_a_csr(self) -> None:
        self.assertEqual(shape.whole_csr_writes(self.rom), [])

    def test_nothing_recurses(self) -> None:
        self.assertEqual(shape.recursion(self.rom), [])

    def test_the_stack_is_bounded(self) -> None:
        print(f"stack: at most {shape.stack_bound(self.rom)} bytes")
        self.assertEqual(shape.deep_stack(self.rom), [])

    def test_there_is_room_to_grow(self) -> None:
        print(f"ROM: {len(self.rom.image)} bytes")
        self.assertEqual(shape.too_large(self.rom), [])

    def test_no_magic_word_is_a_constant(self) -> None:
        self.assertEqual(shape.magic_constants(self.rom), [])

    def test_no_register_is_compared_with_itself(self) -> None:
        self.assertEqual(shape.self_comparisons(self.rom), [])

    def test_doubled_calls_are_made_twice(self) -> None:
        self.assertEqual(redundancy.single_calls(self.rom), [])

    def test_each_requirement_branches_and_leaves_doubt(self) -> None:
        self.assertEqual(redundancy.bare_requirements(self.rom), [])

    def test_the_success_words_stay_in_registers(self) -> None:
        self.assertEqual(success_words.words_through_memory(self.rom), [])

    def test_a_build_in_another_folder_gives_the_same_files(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "another folder")
        self.assertEqual(differences(Recipe().build(folder), self.rom), [])
