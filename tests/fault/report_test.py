"""The HTML report, in Chromium."""

import html
import json
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from binary.rebuild import Recipe
from binary.tools import run

from fault.tool import Json, cairn_fault
from fault.weakened import WITHOUT

NAME = '</span><img src=x onerror=alert(1)> & "it\'s" <script>é' + "x" * 200

OFFLINE = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def probe(folder: Path) -> Json:
    page = shutil.copy(Path(__file__).with_name("report_probe.html"), folder)
    flags = [*OFFLINE, f"--user-data-dir={folder / 'profile'}", "--allow-file-access-from-files"]
    # Chromium does not start as root with its sandbox on.
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = run(
        "chromium",
        *flags,
        "--dump-dom",
        Path(page).as_uri(),
        env={**os.environ, "HOME": str(folder)},
    )
    seen: Json = json.loads(html.unescape(re.findall(r"<pre>(.*?)</pre>", dom, re.S)[0]))
    return seen


class ReportTest(unittest.TestCase):
    def test_it_shows_the_results_and_keeps_names_as_text(self) -> None:
        if not shutil.which("chromium"):
            print("\nSKIPPED: the report's test needs chromium")
            self.skipTest("no chromium")
        # A short path, for Chromium's socket.
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))
        rom = Recipe().mutant(folder, *WITHOUT["hand-off-read-back"])
        (folder / "device.json").write_text("{}")
        (folder / "empty.img").touch()
        own = folder / "own.json"
        own.write_text(json.dumps({"name": NAME, "device": "device.json", "slot_a": "empty.img"}))
        results = cairn_fault(
            *("run", "--rom", rom.elf, "--scenario", "genuine", "--scenario", own),
            *("--model", "skip", "--exhaustive", "--sample", "284", "-o", folder / "campaign"),
        )

        seen = probe(folder)
        verdict = (
            f"{results['bypasses']} bypasses and no steered run in {results['total']:,} faults"
        )
        self.assertEqual(seen["verdict"], verdict)
        self.assertEqual(seen["names"], ["genuine", NAME])
        self.assertEqual(seen["active"], 0)
        sizes = [[f"{part['space']:,}", f"{part['tried']:,}"] for part in results["parts"]]
        self.assertEqual([row[3:5] for row in seen["spaces"]], sizes)
        shares = [row[5] for row in seen["spaces"]]
        self.assertEqual(shares, ["all", f"{284 / results['parts'][1]['space']:.2%}", "all"])
        places = " ".join(bypass["place"] for bypass in results["parts"][0]["bypasses"])
        self.assertIn(seen["functions"][0], places)
        self.assertEqual(seen["markColours"], ["rgb(204, 0, 0)"])
        self.assertGreater(seen["markWidth"], 3)
        self.assertEqual(seen["overflow"], [0, 0])

        self.assertIn(f"{results['total'] / results['space']:.2%} of the", seen["share"])
        self.assertIn("--model=skip --sample=284 --exhaustive --seed=0", seen["command"])
        self.assertRegex(seen["findings"][0], r"^rom/.*\.[ch]:\d+ in ")
        self.assertEqual([seen["struck"], seen["registers"]], [len(results["findings"])] * 2)
        widths, labels, spills = zip(*seen["zooms"], strict=True)
        self.assertEqual([round(width / widths[0]) for width in widths], [1, 4, 16, 64])
        self.assertTrue(0 < labels[0] < labels[1] < labels[2] < labels[3], labels)
        self.assertEqual(spills, (0, 0, 0, 0))
