"""A part of the campaigns, on every change: no fault boots a bad image, or steers the ROM."""

import tempfile
import unittest

from binary import sweep

from fault.tool import cairn_fault

SAMPLE = ("--sample", "1000")
WHOLE = ("--exhaustive",) if sweep.IS_ON else SAMPLE


class ShippedTest(unittest.TestCase):
    def assert_no_bypass(self, scenario: str, *options: str) -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        results = cairn_fault("run", "--scenario", scenario, *options, "-o", folder)
        if "--sample" not in options:
            self.assertEqual(results["total"], sum(part["space"] for part in results["parts"]))
        self.assertGreater(results["outcomes"]["caught"], 0)
        self.assertEqual(
            [b for part in results["parts"] for b in part["bypasses"] + part["steered"]], []
        )

    def test_every_skip_before_the_signatures(self) -> None:
        self.assert_no_bypass("rolled-back", "--model", "skip")

    def test_skips_in_a_whole_boot(self) -> None:
        for scenario in ("bad-ecdsa", "bad-slh-dsa", "own-long-slh-dsa-key", "q20-late-chain"):
            self.assert_no_bypass(scenario, "--model", "skip", *(() if sweep.IS_ON else SAMPLE))

    def test_faults_in_reading_the_image(self) -> None:
        self.assert_no_bypass("rolled-back", "--function", "manifest_check", *WHOLE)
        for scenario in ("withdrawn-release", "split-ecdsa-first"):
            self.assert_no_bypass(scenario, "--function", "image_select", *WHOLE)

    def test_faults_while_the_gate_is_armed_again(self) -> None:
        scenario = "genuine-owner-beside-prepared"
        self.assert_no_bypass(scenario, "--function", "second_stage", *SAMPLE)
        self.assert_no_bypass("owner-rolled-back", "--model", "skip")

    def test_glitches_in_the_policy(self) -> None:
        models = [f"--model={it}" for it in ("burst", "fetch-word", "load", "store", "lasting")]
        for scenario in ("rolled-back", "wrong-key-type"):
            self.assert_no_bypass(scenario, *models, "--function", "verify_slot", *WHOLE)

    def test_pairs_of_skips(self) -> None:
        pairs = ("--faults=2", "--model=skip", "--exhaustive", "--sample", "1")
        self.assert_no_bypass("genuine", *pairs, "--function", "handoff")
        self.assert_no_bypass("rolled-back", *pairs, "--function", "manifest_version_is_at_least")

    def test_faults_in_the_hand_off(self) -> None:
        # What a wrong fetch does there depends on where the linker puts things.
        self.assert_no_bypass("genuine", "--function", "handoff", "--exhaustive")
        self.assert_no_bypass("genuine-translated", "--function", "handoff", *WHOLE)
