"""The programs under test, and the folder in which finished work is kept."""

import hashlib
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


def output_of(*command: str | Path, status: int = 0) -> str:
    print("$", shlex.join(map(str, command)), file=sys.stderr)
    finished = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if finished.returncode != status:
        print(finished.stdout, file=sys.stderr)
        sys.exit(finished.returncode or 1)
    return finished.stdout


@dataclass(frozen=True)
class Bench:
    folder: Path
    rom_image: Path
    stage_image: Path
    cairn: Path
    cairn_sim: Path
    cairn_fault: Path

    def origin(self) -> str:
        return f"ROM image `{hashlib.sha256(self.rom_image.read_bytes()).hexdigest()}`."

    def kept(self, *command: str | Path, status: int = 0) -> str:
        """The output of a command, which runs only once for the same programs and ROM."""
        key = hashlib.sha256(repr(command).encode())
        for file in (self.rom_image, self.cairn, self.cairn_sim):
            key.update(file.read_bytes())
        record = self.folder / "measurements" / key.hexdigest()
        if not record.exists():
            record.parent.mkdir(parents=True, exist_ok=True)
            staged = record.with_suffix(".new")
            staged.write_text(output_of(*command, status=status))
            staged.replace(record)
        return record.read_text()
