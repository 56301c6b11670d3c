"""The shipped ROM, and new builds of it by the recipe that recipe.bzl writes."""

import json
import os
import shutil
from pathlib import Path

from binary.mutation import Mutation
from binary.program import Program
from binary.tools import run


class Recipe:
    def __init__(self, variable: str = "ROM_RECIPE") -> None:
        recipe = json.loads(Path(os.environ[variable]).read_text())
        self._elf: str = recipe["elf"]
        self._runfiles: dict[str, str] = recipe["runfiles"]
        self._steps = recipe["steps"]

    def shipped(self) -> Program:
        return Program(Path(self._runfiles[self._elf]), Path())

    def build(self, folder: Path, extra_flags: tuple[str, ...] = ()) -> Program:
        """Builds everything from the sources."""
        outputs = {path for step in self._steps for path in step["outputs"]}
        sources = self._runfiles.keys() - outputs
        self._copy(folder, sources)
        return self._make(folder, sources, extra_flags)

    def mutant(self, folder: Path, *mutations: Mutation) -> Program:
        """Builds only what the mutations touch."""
        self._copy(folder, set(self._runfiles))
        for mutation in mutations:
            source = folder / mutation.path
            source.write_text(mutation.apply(source.read_text()))
        return self._make(folder, {mutation.path for mutation in mutations}, ())

    def _copy(self, folder: Path, wanted: set[str]) -> None:
        for path, runfile in self._runfiles.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            if path in wanted:
                shutil.copyfile(runfile, folder / path)

    def _make(self, folder: Path, changed: set[str], extra_flags: tuple[str, ...]) -> Program:
        for step in self._steps:
            if changed.intersection(step["inputs"]):
                flags = extra_flags if "-c" in step["command"] else ()
                env = {**step["env"], "PATH": os.environ["PATH"]}
                run(*step["command"], *flags, folder=folder, env=env)
                changed = changed.union(step["outputs"])
        return Program(folder / self._elf, folder)


def differences(one: Program, other: Program) -> list[str]:
    same = {
        "the ELF files": one.elf.read_bytes() == other.elf.read_bytes(),
        "the raw images": one.image == other.image,
    }
    return [f"{files} differ" for files, equal in same.items() if not equal]
