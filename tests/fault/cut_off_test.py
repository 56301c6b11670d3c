"""The iss counts the hash engine's work, which takes no instructions, towards a hang."""

import tempfile
import unittest
from pathlib import Path

from binary.mutation import Mutation
from binary.rebuild import Recipe

from fault.tool import cairn_fault


class CutOffTest(unittest.TestCase):
    def ending_after_hashing(self, mebibytes: int) -> str:
        anchor = "record_begin(work->records);"
        loop = (
            f"for (uint32_t n = 0; n < {mebibytes}; ++n) {{ hash_checksum_t sum = {{0}};"
            "hash_absorb(&sum, (span_t){flash_address(kSlotA, 0), 1 << 20}, kHashPassNone); }"
        )
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rom = Recipe().mutant(folder, Mutation("rom/boot/boot.c", anchor, loop + anchor))
        target = ("--scenario=genuine", "--model=skip", "--sample=1", f"--output={folder}/out")
        results = cairn_fault("run", "--rom", rom.elf, *target)
        return str(results["fault_free"]["genuine"]["kind"])

    def test_a_run_hangs_once_it_has_fetched_32_mib(self) -> None:
        self.assertEqual(self.ending_after_hashing(31), "booted")
        self.assertEqual(self.ending_after_hashing(33), "hang")
