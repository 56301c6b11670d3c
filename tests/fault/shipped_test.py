"""A part of the campaigns, on every change: no fault boots a bad image, or steers the ROM."""

import tempfile
import unittest

from fault.tool import cairn_fault


class ShippedTest(unittest.TestCase):
    def assert_no_bypass(self, scenario: str, *options: str) -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        results = cairn_fault("run", "--scenario", scenario, *options, "-o", folder)
        self.assertEqual(results["total"], sum(part["space"] for part in results["parts"]))
        self.assertGreater(results["outcomes"]["caught"], 0)
        self.assertEqual(
            [b for part in results["parts"] for b in part["bypasses"] + part["steered"]], []
        )

    def test_bad_ecdsa(self) -> None:
        self.assert_no_bypass("bad-ecdsa", "--model", "skip")

    def test_bad_slh_dsa(self) -> None:
        self.assert_no_bypass("bad-slh-dsa", "--model", "skip")

    def test_rolled_back(self) -> None:
        self.assert_no_bypass("rolled-back", "--model", "skip")

    def test_own_long_slh_dsa_key(self) -> None:
        self.assert_no_bypass("own-long-slh-dsa-key", "--model", "skip")

    def test_q20_late_chain(self) -> None:
        self.assert_no_bypass("q20-late-chain", "--model", "skip")

    def test_every_fault_in_reading_the_image(self) -> None:
        self.assert_no_bypass("rolled-back", "--function", "manifest_check", "--exhaustive")
        for scenario in ("withdrawn-release", "split-ecdsa-first"):
            self.assert_no_bypass(scenario, "--function", "image_select", "--exhaustive")

    def test_every_fault_in_the_hand_off(self) -> None:
        # What a wrong fetch does there depends on where the linker puts things.
        for scenario in ("genuine", "genuine-translated"):
            self.assert_no_bypass(scenario, "--function", "handoff", "--exhaustive")
