"""What depends on what, for each language of a checkout."""

import ast
import graphlib
import re
from collections.abc import Callable
from pathlib import Path

from structure import rust

Graph = dict[Path, set[Path]]


def _files(top: Path, *patterns: str) -> list[Path]:
    folders = ("examples", "hw", "rom", "rules", "scripts", "tests", "tools")
    return [file for it in folders for pattern in patterns for file in (top / it).rglob(pattern)]


def of_rust(top: Path) -> Graph:
    return rust.dependencies(_files(top, "*.rs"))


def of_c(top: Path) -> Graph:
    """A source file and its header count as one."""
    graph: Graph = {}
    for file in _files(top, "*.c", "*.h"):
        unit = file.with_suffix("")
        included = re.findall(r'^#include "(.*)\.h"', file.read_text(), re.MULTILINE)
        graph.setdefault(unit, set()).update({top / path for path in included} - {unit})
    return graph


def of_python(top: Path) -> Graph:
    def imported(file: Path) -> set[Path]:
        nodes = [it for it in ast.walk(ast.parse(file.read_text())) if hasattr(it, "names")]
        names = {
            f"{getattr(node, 'module', '')}.{alias.name}".strip(".")
            for node in nodes
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        }
        names |= {name.rpartition(".")[0] for name in names}
        return {file.parent.parent / f"{name.replace('.', '/')}.py" for name in names}

    return {file: imported(file) for file in _files(top, "*.py")}


def of_blocks(top: Path) -> Graph:
    """Between the folders of `hw`, by the labels in their BUILD files."""
    graph: Graph = {}
    for file in top.glob("hw/*/**/BUILD"):
        block = top / "hw" / file.relative_to(top).parts[1]
        named = re.findall(r'"//hw/(\w+)(?![^"]*__)', file.read_text())
        graph.setdefault(block, set()).update({top / "hw" / name for name in named} - {block})
    return graph


LANGUAGES: list[Callable[[Path], Graph]] = [of_rust, of_c, of_python, of_blocks]


def circles(graph: Graph) -> list[list[Path]]:
    """Enough circles that without one step of each there would be none."""
    left = {node: set(used) for node, used in graph.items()}
    found: list[list[Path]] = []
    while True:
        try:
            graphlib.TopologicalSorter(left).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            left[circle[0]].remove(circle[1])
            found.append(circle)
        else:
            return found
