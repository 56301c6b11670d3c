"""The iss engine finds a bypass in each ROM that lacks one countermeasure."""

import math
import os
import tempfile
import unittest
from pathlib import Path

from binary.rebuild import Recipe

from fault.tool import cairn_fault
from fault.weakened import WITHOUT

# The countermeasure; the one that masks it; and the scenario, model and function that expose it.
CONTROLS = [
    ("comparison", None, "bad-ecdsa", "skip", "comparison_word"),
    ("second-policy", None, "rolled-back", "instruction", "plan_make"),
    ("doubt", "second-policy", "rolled-back", "skip", "plan_make"),
    ("second-otp-read", None, "rolled-back", "bus", "device_read"),
    ("manifest-read-back", None, "split-ecdsa-first", "skip", "verify_slot"),
    ("manifest-copy", "manifest-read-back", "rolled-back", "skip", "verify_slot"),
    ("second-r", None, "planted-r", "register", "compare_ecdsa_r"),
    ("second-root", None, "planted-root", "register", "compare_slh_root"),
    ("distant-copy", "second-root", "planted-root", "register", "compare_slh_root"),
    ("second-image-hash", None, "patched-bit-new-slh-dsa", "bus", "message_hash"),
    ("second-slh-dsa-digest", "hash-checksum", "patched-bit-new-ecdsa", "bus", "message_absorb"),
    ("hash-checksum", None, "late-chain", "bus", "hash_chain"),
    ("second-digits", None, "late-chain", "register", "only_digit"),
    ("operand-read-back", None, "altered-modulus", "register", "rsa_start"),
    ("forgetting", None, "split-slh-dsa-first", "skip", "verify_slot"),
    ("enable-transform", None, "bad-slh-dsa", "register", "otp_spx_required"),
    ("second-range", None, "genuine", "register", "only_end"),
    ("hand-off-read-back", None, "genuine", "skip", "handoff"),
    ("inert-csr-read", None, "genuine", "instruction", "epmp_differs"),
]


# A control stops at the first shard that proves it, unless the whole counts are wanted.
SHARDS = 1 if os.environ.get("CAIRN_WHOLE_CONTROLS") else 6


class ControlsTest(unittest.TestCase):
    def bypasses(self, removed: list[str], target: list[str], enough: float = math.inf) -> int:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rom = Recipe().mutant(folder, *(edit for name in removed for edit in WITHOUT[name]))
        found = tried = 0
        for shard in range(SHARDS):
            share = ("--sample=1000000", f"--shard={shard}/{SHARDS}", f"--output={folder}/{shard}")
            results = cairn_fault("run", "--rom", rom.elf, *target, *share)
            self.assertNotIn("bypass", [end["kind"] for end in results["fault_free"].values()])
            found += results["bypasses"]
            tried += results["total"]
            if found >= enough:
                break
        print(f"without {removed}: {found} bypasses in {tried}")
        return found

    def test_every_countermeasure_has_a_control(self) -> None:
        self.assertEqual({control[0] for control in CONTROLS}, set(WITHOUT))


def add_test(name: str, mask: str | None, scenario: str, model: str, function: str) -> None:
    def test(self: ControlsTest) -> None:
        masks = [mask] if mask else []
        target = ["--scenario", scenario, "--model", model, "--function", function]
        before = self.bypasses(masks, target) if mask else 0
        self.assertGreater(self.bypasses([name, *masks], target, enough=before + 1), before)

    setattr(ControlsTest, f"test_without_{name.replace('-', '_')}", test)


for control in CONTROLS:
    add_test(*control)
