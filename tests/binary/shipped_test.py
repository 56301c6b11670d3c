"""The shipped ROM passes every check. controls_test.py shows that each of them can fail."""

import hashlib
import tempfile
import unittest
from pathlib import Path

from binary import image_words, redundancy, shape, success_words
from binary.program import Program
from binary.rebuild import Recipe, differences
from binary.tools import run

IMAGE_SHA256 = "91742c11cd96b04521df1a325bf722b616b90f6b77efec25acc958e5feb22400"
SECOND_STAGE_SHA256 = "7e4d77db9a038b12ee39f3e2ef9cda4b12dda43769ebbf050222054d9195d4b9"
COMPILER = "GCC: (12.2.0-14+deb12u1+11+b2) 12.2.0"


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

    def test_it_is_the_rom_that_the_campaigns_ran(self) -> None:
        """The countermeasures depend on where instructions lie. Run //:evidence on any other."""
        self.assertEqual(hashlib.sha256(self.rom.image).hexdigest(), IMAGE_SHA256)
        self.assertIn(
            COMPILER, run("riscv64-unknown-elf-readelf", "-p", ".comment", str(self.rom.elf))
        )

    def test_it_is_the_second_stage_that_the_campaigns_ran(self) -> None:
        stage = Recipe("SECOND_STAGE_RECIPE").shipped()
        code = stage.image[stage.sizes["kSettings"] :]
        self.assertEqual(hashlib.sha256(code).hexdigest(), SECOND_STAGE_SHA256)

    def test_no_word_of_the_image_leaves_the_registers(self) -> None:
        self.assertEqual(image_words.leaked_image_words(self.rom), [])

    def test_the_calls_fit_the_shadow_stack(self) -> None:
        print(f"calls: at most {shape.call_depth(self.rom)} open")
        self.assertEqual(shape.deep_calls(self.rom), [])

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

    def test_the_mapping_and_its_read_back_share_no_code(self) -> None:
        self.assertEqual(redundancy.shared_by_the_hand_off(self.rom), [])

    def test_the_evaluations_and_the_recheck_share_no_code(self) -> None:
        for stage in (self.rom, Recipe("SECOND_STAGE_RECIPE").shipped()):
            self.assertEqual(redundancy.shared_by_the_recheck(stage), [])

    def test_the_success_words_stay_in_registers(self) -> None:
        self.assertEqual(success_words.words_through_memory(self.rom), [])

    def test_a_build_in_another_folder_gives_the_same_files(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "another folder")
        self.assertEqual(differences(Recipe().build(folder), self.rom), [])
