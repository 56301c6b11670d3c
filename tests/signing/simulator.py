"""`cairn-sim`, and a folder for it to work in."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class SimulatorTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def simulate(self, *arguments: str | Path, status: int = 0) -> str:
        """What it prints, and after an error its message."""
        command = [os.environ["CAIRN_SIM"], *arguments]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status == 2 else result.stdout
