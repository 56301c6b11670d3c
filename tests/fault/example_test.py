"""The example target: its bypass, its cure, and the same faults on another emulator."""

import csv
import re
import shutil
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from binary import sweep

from fault.emulator import Emulator
from fault.tool import cairn_fault

EXAMPLE = Path("examples/bootloader")

# The last of 32 shards has the end of the boot, where runs are short.
LAST = "--shard=32/32"
PART = () if sweep.IS_ON else (LAST,)

# The emulator has no `bus`, for that needs a decoder of its own.
MODELS = (
    "skip",
    "instruction",
    "register",
    "memory",
    "burst",
    "fetch-word",
    "load",
    "store",
    "lasting",
)
LIMIT = 8_000_000
ILLEGAL = ("crash", "illegal instruction")


def is_reserved(halfword: int) -> bool:
    """A compressed encoding that RV32IMAC does not have. Unicorn runs on past these."""
    quadrant, funct3 = halfword & 3, halfword >> 13
    is_floating_point = quadrant in (0, 2) and funct3 % 2 == 1
    is_for_rv64 = halfword & 0xF003 in (0x1002, 0x9001) and halfword & 0xFC03 != 0x9801
    return is_floating_point or is_for_rv64 or (quadrant, funct3) == (0, 4) or halfword == 0


def is_csr_access(halfword: int) -> bool:
    return halfword & 0x7F == 0x73 and halfword >> 12 & 3 != 0


class ExampleTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(EXAMPLE / "targets", self.folder, dirs_exist_ok=True)

    def variant(self, pattern: str, replacement: str, build: str = "plain") -> Path:
        text, count = re.subn(pattern, replacement, (self.folder / f"{build}.hjson").read_text())
        self.assertEqual(count, 1)
        (self.folder / "variant.hjson").write_text(text)
        return self.folder / "variant.hjson"

    def rows(self, name: str) -> list[dict[str, str]]:
        with (self.folder / name / "faults.csv").open(newline="") as table:
            return [row | {"folder": name} for row in csv.DictReader(table)]

    def test_both_accept_what_openssl_signed(self) -> None:
        for build in ("plain", "hardened"):
            target = self.variant("patched.img", "genuine.img", build)
            options = ("--model=skip", "--sample=1", "-o", self.folder / build)
            results = cairn_fault("run", "--target", target, *options)
            self.assertEqual(results["fault_free"]["variant"]["detail"], "accepted")

    def test_every_pair_of_a_whole_verification_is_refused_at_once(self) -> None:
        pairs = ("--faults=2", "--model=skip", "--exhaustive")
        with self.assertRaisesRegex(RuntimeError, "Narrow it with --function"):
            cairn_fault(
                "run", "--target", self.folder / "plain.hjson", *pairs, "-o", self.folder / "out"
            )

    def test_one_skip_passes_the_plain_refusal_and_diff_shows_that_fixed(self) -> None:
        plain, hardened = (
            cairn_fault(
                "run",
                f"--target={self.folder}/{name}.hjson",
                "--model=skip",
                *PART,
                "-o",
                self.folder / name,
            )
            for name in ("plain", "hardened")
        )
        lines = (EXAMPLE / "plain.c").read_text().splitlines()
        line = 1 + lines.index("    refuse();")
        place = f"{EXAMPLE}/plain.c:{line} in boot"
        self.assertIn(place, (self.folder / "plain/report.html").read_text())
        self.assertEqual(hardened["bypasses"], 0)

        diff = cairn_fault("diff", self.folder / "plain", self.folder / "hardened")
        fixed = [it for it in diff["fixed"] if it["kind"] == "bypass"]
        self.assertEqual(sum(it["faults"] for it in fixed), plain["bypasses"])
        self.assertIn(
            {"file": f"{EXAMPLE}/plain.c", "line": line},
            [it["places"][0]["source"] for it in fixed],
        )
        print(f"plain: {plain['outcomes']}; hardened: {hardened['outcomes']}")
        print(
            [
                (it["example"], it["places"][0]["function"], it["places"][0]["assembly"])
                for it in fixed
            ]
        )

    def test_unicorn_agrees(self) -> None:
        # Unicorn follows no taint, and `steered` would hide how a run ends.
        target = self.variant(r"attacker: .*", f"max_instructions: {LIMIT}")
        sample = 112 if sweep.IS_ON else 12
        options = [f"--model={model}" for model in MODELS]
        cairn_fault(
            "run",
            "--target",
            target,
            *options,
            f"--sample={sample}",
            "--csv",
            "-o",
            self.folder / "a",
        )
        cairn_fault(
            "run", "--target", target, "--model=skip", LAST, "--csv", "-o", self.folder / "b"
        )
        # A sample has few bypasses, or none, so those at the end of the boot join it.
        rows = self.rows("a") + [row for row in self.rows("b") if row["outcome"] == "bypass"]

        emulator = Emulator(self.folder, "plain.elf", self.folder)
        differences, explained = [], Counter[str]()
        for row in sorted(rows, key=lambda row: int(row["id"].split(":")[1])):
            _, time, model, *place = row["id"].split(":")
            emulator.go_to(int(time))
            self.assertEqual(hex(emulator.pc), row["address"], row["id"])
            ours, theirs = (row["outcome"], row["detail"]), emulator.outcome(model, place, LIMIT)
            if ours == theirs:
                continue
            trace = cairn_fault("replay", self.folder / row["folder"], row["id"])["trace"]
            first, last = (
                emulator.faulted_halfword(int(trace[at].split()[1], 16)) for at in (0, -1)
            )
            if ours == ILLEGAL and is_reserved(last):
                explained["reserved encoding"] += 1
            elif theirs == ILLEGAL and is_csr_access(first):
                explained["absent CSR"] += 1
            else:
                differences.append((row["id"], ours, theirs))
        print(len(rows), "faults:", Counter(row["outcome"] for row in rows), explained)
        self.assertEqual(differences, [])
        self.assertGreater(len(rows), sample * len(MODELS))
