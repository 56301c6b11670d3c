"""Dependencies run one way, between files and between the blocks of the hardware."""

import tempfile
import unittest
from pathlib import Path

from structure.graphs import LANGUAGES, circles

RUST_ROOT = "mod a; mod b; pub use b::{Thing as Item, inner};"

CIRCLES = {
    "use": {"lib.rs": RUST_ROOT, "a.rs": "use crate::b::X;", "b.rs": "use super::a::{self, Y};"},
    "re-export": {"lib.rs": RUST_ROOT, "a.rs": "use crate::Item;", "b.rs": "use crate::a::*;"},
    "path": {"lib.rs": RUST_ROOT, "a.rs": "use crate::b; b::f!()", "b.rs": "crate::a::g()"},
    "parent": {"lib.rs": "mod a; struct S; a::f();", "a/mod.rs": "use super::S;"},
    "c": {"a.c": '#include "tools/x/b.h"', "b.h": '#include "tools/x/a.h"'},
    "python": {"a.py": "from x import b", "b.py": "from x.a import f"},
    "blocks": {"../../hw/a/BUILD": '"//hw/b:pkg"', "../../hw/b/dv/BUILD": '"//hw/a"'},
}

NO_CIRCLES = {
    "text": {
        "lib.rs": RUST_ROOT,
        "a.rs": "use crate::Item;",
        "b.rs": '"crate::a::X" // super::a::X',
    },
    "tests": {
        "lib.rs": RUST_ROOT,
        "a.rs": "use crate::Item;",
        "b.rs": "#[cfg(test)] mod tests { use crate::a::X; }",
    },
}


def circles_in(top: Path) -> list[str]:
    return [
        " -> ".join(str(node.relative_to(top)) for node in circle)
        for language in LANGUAGES
        for circle in circles(language(top))
    ]


class CirclesTest(unittest.TestCase):
    maxDiff = None

    def count_in(self, files: dict[str, str]) -> int:
        top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in files.items():
            file = (top / "tools/x" / name).resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        return len(circles_in(top))

    def test_the_checkout_has_none(self) -> None:
        checkout = Path(Path("rules/checkout_path.txt").read_text().strip())
        self.assertEqual(circles_in(checkout), [])

    def test_each_kind_is_found(self) -> None:
        found = {name: self.count_in(files) for name, files in (CIRCLES | NO_CIRCLES).items()}
        self.assertEqual(found, dict.fromkeys(CIRCLES, 1) | dict.fromkeys(NO_CIRCLES, 0))
