"""docs/architecture.md gives each crate's dependencies, and lists the crates from the bottom up."""

import re
import tomllib
import unittest
from pathlib import Path


def folder_of(package: str) -> str:
    return "signer" if package == "cairn" else package.removeprefix("cairn-").replace("-", "_")


class CratesTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        section = Path("docs/architecture.md").read_text().partition("| In `tools/` |")[2]
        rows = [line.split("|") for line in section.partition("\n\n")[0].splitlines()[2:]]
        self.listed = {
            row[1].strip(" `"): [set(re.findall(r"`(.*?)`", cell)) for cell in row[3:5]]
            for row in rows
        }

    def test_the_table_is_that_of_the_manifests(self) -> None:
        actual = {}
        for manifest in Path("tools").glob("*/Cargo.toml"):
            names = set(tomllib.loads(manifest.read_text())["dependencies"])
            own = {name for name in names if name.startswith("cairn")}
            actual[manifest.parent.name] = [set(map(folder_of, own)), names - own]
        self.assertEqual(self.listed, actual)

    def test_each_depends_only_on_those_above_it(self) -> None:
        for index, (name, (own, _)) in enumerate(self.listed.items()):
            self.assertLessEqual(own, set(list(self.listed)[:index]), name)
