"""`cairn-sim leakage`: its two controls, the masked engine, and its t-test against SCALib's."""

import json
from typing import Any
from xml.etree import ElementTree

import numpy
from scalib.metrics import Ttest  # type: ignore[import-untyped]

from signing.simulator import SimulatorTest


class LeakageTest(SimulatorTest):
    def leakage(self, *options: str, status: int) -> dict[str, Any]:
        return dict(
            json.loads(
                self.simulate("leakage", "--json", "-o", self.folder, *options, status=status)
            )
        )

    def test_both_controls_leak_within_2000_traces(self) -> None:
        for control in ("--unmasked", "--no-randomness"):
            result = self.leakage(control, "--traces=2000", status=1)
            self.assertGreater(result["max_t"], 2 * result["threshold"], control)

    def test_the_masked_engine_does_not(self) -> None:
        result = self.leakage("--traces=4000", status=0)
        self.assertEqual(result["traces"], 4000)
        self.assertTrue(3 < result["max_t"] < result["threshold"] < 7, result)
        plot = ElementTree.parse(self.folder / "leakage.svg")
        self.assertIn("Threshold", [text.strip() for text in plot.getroot().itertext()])

    def test_with_pk_seed_fixed_only_masking_hides_the_chain(self) -> None:
        self.leakage("--fixed-pk-seed", "--traces=2000", status=0)
        result = self.leakage("--fixed-pk-seed", "--traces=500", "--unmasked", status=1)
        t = numpy.fromfile(self.folder / "t.bin", "<f8").reshape(result["cycles"], -1)
        self.assertGreater((abs(t).max(axis=1) > result["threshold"]).mean(), 0.9)

    def test_t_is_scalibs(self) -> None:
        count = 600
        result = self.leakage("--unmasked", f"--traces={count}", f"--keep-traces={count}", status=1)
        traces = numpy.fromfile(self.folder / "traces.bin", "<i2").reshape(count, result["samples"])
        peer = Ttest(d=1)
        peer.fit_u(traces, numpy.arange(count, dtype=numpy.uint16) % 2)
        # SCALib divides a variance by n, and Welch by n - 1.
        theirs = peer.get_ttest()[0] * numpy.sqrt(1 - 2 / count)

        ours = numpy.fromfile(self.folder / "t.bin", "<f8")
        varies = traces[0::2].var(axis=0) + traces[1::2].var(axis=0) > 0
        self.assertGreater(varies.sum(), 5000)
        numpy.testing.assert_allclose(ours[varies], theirs[varies], atol=1e-6)
        self.assertEqual(abs(ours).max(), result["max_t"])
