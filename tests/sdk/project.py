"""A user's folder, with nothing in reach but the install and Debian's tools."""

import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

ENGINES = ("iss", "rtl")
BOOT = "cairn-sim boot --device device.hjson --elf build/firmware.elf"


class ProjectTest(unittest.TestCase):
    prefix: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        with tarfile.open(os.environ["ARCHIVE"]) as archive:
            archive.extractall(folder)
        cls.prefix = Path(folder, "cairn")

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"PATH": f"{self.prefix}/bin:/usr/bin:/bin", "CAIRN_ASSERT": "1"}

    def copy_template(self, *overlays: str | Path) -> None:
        shutil.copytree(self.prefix / "share/cairn/template", self.folder, dirs_exist_ok=True)
        for overlay in overlays:
            shutil.copyfile(overlay, self.folder / Path(overlay).name)

    def shell(self, script: str, typed: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["bash", "-ec", script],
            cwd=self.folder,
            env=self.environment,
            input=typed,
            capture_output=True,
            text=True,
            check=False,
        )

    def succeed(self, script: str, typed: str = "") -> str:
        result = self.shell(script, typed)
        self.assertEqual(result.returncode, 0, f"{script}\n{result.stdout}{result.stderr}")
        return result.stdout

    def boot(self, arguments: str, typed: str = "") -> tuple[int, Any]:
        result = self.shell(f"{BOOT} --json {arguments}", typed)
        return result.returncode, json.loads(result.stdout)
