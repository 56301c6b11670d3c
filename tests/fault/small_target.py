"""Bootloaders of a few lines of assembly, as targets."""

import csv
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from binary.tools import run

from fault.tool import Json, cairn_fault, program

ROM, FLASH, RAM, DEVICE = 0x1000, 0x2000, 0x3000, 0x4000

# The code under test starts on line 2, at ROM. Falling off its end is acceptance.
FRAME = """.option norvc; .option norelax; .global _start; _start:
{code}
.option norvc; .balign 4
accepted: j accepted
refused: j refused
"""


class SmallTargetTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.count = 0

    def target(self, code: str, source: str = "boot.S", **fields: object) -> Path:
        """s0 points to flash, whose first word is 7, s1 to RAM and s2 to a device."""
        self.count += 1
        folder = self.folder / str(self.count)
        folder.mkdir()
        (folder / source).write_text(FRAME.format(code=code))
        (folder / "image").write_bytes((7).to_bytes(4, "little"))
        flags = [
            "-march=rv32imac_zicsr",
            "-mabi=ilp32",
            "-nostdlib",
            "-g",
            f"-Wl,-n,-Ttext={ROM:x}",
        ]
        run("riscv64-unknown-elf-gcc", *flags, folder / source, "-o", folder / "boot.elf")
        description = {
            "elf": "boot.elf",
            "registers": {"s0": FLASH, "x9": RAM, "s2": DEVICE},
            "memory": [
                {"address": ROM, "size": 0x1000, "access": "rx"},
                {"address": FLASH, "size": 0x1000, "access": "r"},
                {"address": RAM, "size": 0x1000, "access": "rwx"},
            ],
            "devices": [{"address": DEVICE, "size": 4, "reads": 5, "step": 2}],
            "load": [{"file": "image", "address": FLASH}],
            "accepted": ["accepted"],
            "refused": ["refused"],
            "max_instructions": 10_000,
        }
        (folder / "target.hjson").write_text(json.dumps(description | fields))
        return folder / "target.hjson"

    def campaign(self, target: Path, *options: str, name: str = "out") -> Json:
        return cairn_fault("run", "--target", target, *options, "-o", target.with_name(name))

    def rows(self, folder: Path) -> list[dict[str, str]]:
        with (folder / "faults.csv").open(newline="") as table:
            return list(csv.DictReader(table))

    def outcomes(self, target: Path, *options: str) -> dict[str, str]:
        """Of every fault, by its id with no scenario."""
        self.count += 1
        results = self.campaign(target, "--exhaustive", "--csv", *options, name=f"o{self.count}")
        self.assertEqual([it["kind"] for it in results["fault_free"].values()], ["refused"])
        rows = self.rows(target.with_name(f"o{self.count}"))
        self.assertEqual(len(rows), results["total"])
        return {row["id"].removeprefix("0:"): row["outcome"] for row in rows}

    def bypasses(self, target: Path, *options: str) -> list[str]:
        return [id_ for id_, kind in self.outcomes(target, *options).items() if kind == "bypass"]

    def assert_refused(self, message: str, *arguments: str | Path) -> None:
        done = subprocess.run([program(), *arguments], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertRegex(done.stderr, message)
