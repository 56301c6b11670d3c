"""Which Rust file names an item of which, within one crate.

A path is followed through re-exports to the file that defines the item. A method is not a path, so
a call to one that another file adds to a type is not seen.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Name = tuple[str, ...]

_NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | r(\#+)".*?"\1 | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'""",
    re.DOTALL | re.VERBOSE,
)
# A file's own tests may use anything.
_INLINE_TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.DOTALL)
_USE = re.compile(r"\buse\s([^;]*);")
_PATH = re.compile(r"(?<![:\w])\w+(?:::\w+)+")


def _code(file: Path) -> str:
    return _INLINE_TESTS.sub("", _NOT_CODE.sub("", file.read_text()))


def _imports(tree: str) -> Iterator[tuple[str, Name]]:
    """The name that each leaf of a `use` tree binds, and its path."""
    prefixes: list[list[str]] = [[]]
    words: list[str] = []
    for token in [*re.findall(r"\w+|[*{},]", tree), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + words)
        elif token not in ",}":
            words.append(token)
            continue
        elif words:
            leaf = words[:-2] if "as" in words else words
            path = prefixes[-1] + ([] if leaf == ["self"] else leaf)
            yield words[-1] if "as" in words else path[-1], tuple(path)
        if token == "}":
            prefixes.pop()
        words = []


@dataclass
class Module:
    file: Path
    parent: "Module | None" = None
    children: dict[str, "Module"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        code = _code(self.file)
        imports = [leaf for tree in _USE.findall(code) for leaf in _imports(tree)]
        self._imported = dict(imports)
        self._paths = [path for _, path in imports]
        self._paths += [tuple(path.split("::")) for path in _PATH.findall(_USE.sub("", code))]
        is_head = self.parent is None or self.file.name == "mod.rs"
        folder = self.file.parent if is_head else self.file.with_suffix("")
        for name in re.findall(r"\bmod (\w+);", code):
            for file in filter(Path.exists, (folder / f"{name}.rs", folder / name / "mod.rs")):
                self.children[name] = Module(file, self)

    def walk(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def uses(self) -> set[Path]:
        found = (self._find(path) for path in self._paths)
        return {module.file for module, is_item in filter(None, found) if is_item} - {self.file}

    def _find(self, path: Name) -> tuple["Module", bool] | None:
        """The module that `path` is or is defined in, and which. None if it is another crate's."""
        module = self
        for index, name in enumerate(path):
            if name == "crate":
                while module.parent:
                    module = module.parent
            elif name == "super" and module.parent:
                module = module.parent
            elif name in module.children:
                module = module.children[name]
            elif name in module._imported and module._imported[name][0] != name:
                return module._find(module._imported[name] + path[index + 1 :])
            elif name != "self":
                return (module, True) if index > 0 else None
        return module, False


def dependencies(files: list[Path]) -> dict[Path, set[Path]]:
    """Any file that no other declares as a module is the root of a crate."""
    graph: dict[Path, set[Path]] = {}
    heads_first = sorted(files, key=lambda it: (len(it.parts), it.stem not in ("lib", "main")))
    for file in heads_first:
        if file not in graph:
            graph |= {module.file: module.uses() for module in Module(file).walk()}
    return graph
