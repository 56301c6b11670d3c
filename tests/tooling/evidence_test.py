"""//:evidence does no finished work twice, and changes only the marked part of a page."""

import tempfile
import unittest
from pathlib import Path

from evidence.bench import Bench
from evidence.pages import cell, rewrite, table


class EvidenceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_measurement_runs_again_only_if_it_was_cut_short_or_the_rom_changed(self) -> None:
        rom, runs = self.folder / "rom", self.folder / "runs"
        rom.write_text("one")
        bench = Bench(self.folder, rom, rom, rom, rom, rom)
        command = ("sh", "-c", 'echo >>"$0"; wc -l <"$0"; [ $(wc -l <"$0") != 1 ]', runs)
        self.assertRaises(SystemExit, bench.kept, *command)
        self.assertEqual([bench.kept(*command), bench.kept(*command)], ["2\n", "2\n"])
        rom.write_text("two")
        self.assertEqual(bench.kept(*command), "3\n")

    def test_a_table_replaces_its_own_place_and_can_be_read_back(self) -> None:
        page, other = self.folder / "page.md", "<!-- b -->\nkept\n<!-- end -->\n"
        page.write_text(f"text\n<!-- a -->\nold\n<!-- end -->\n{other}")
        rewrite(page, "a", table(["Work", "Cycles"], [("boot", 1234)]))
        new = "| Work | Cycles |\n|---|--:|\n| boot | 1,234 |\n"
        self.assertEqual(page.read_text(), f"text\n<!-- a -->\n{new}<!-- end -->\n{other}")
        self.assertEqual(cell(page, "a", "boot", "Cycles"), "1,234")
        self.assertRaises(SystemExit, rewrite, page, "c", [])
