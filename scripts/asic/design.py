"""A module with its parameters, and how Yosys reads it."""

import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path


class ToolError(Exception):
    pass


def run(*command: str | Path, folder: Path) -> str:
    finished = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if finished.returncode != 0:
        raise ToolError(f"{shlex.join(map(str, command))} failed:\n{finished.stdout[-4000:]}")
    return finished.stdout


@dataclass(frozen=True)
class Sources:
    """As a `slang_arguments` target lists them, relative to `root`."""

    listing: Path
    root: Path

    def arguments(self) -> str:
        words = self.listing.read_text().split()
        return " ".join(word if word.startswith("-") else str(self.root / word) for word in words)


@dataclass(frozen=True)
class Design:
    top: str
    parameters: dict[str, int] = field(default_factory=dict)
    black_boxes: tuple[str, ...] = ()

    def read(self, sources: Sources) -> str:
        """Yosys commands. They leave each memory as a black box, and its size in `memories.txt`."""
        parameters = " ".join(f"-G{name}={value}" for name, value in self.parameters.items())
        left_out = " ".join(f"--blackboxed-module {name}" for name in self.black_boxes)
        return f"""
            read_slang --single-unit --ignore-assertions \
                --top {self.top} {parameters} {left_out} {sources.arguments()}
            tee -q -o memories.txt stat cairn_ram*
            blackbox cairn_ram*
        """


def yosys(script: str, folder: Path) -> None:
    (folder / "script.ys").write_text(script)
    run("yosys", "script.ys", folder=folder)
