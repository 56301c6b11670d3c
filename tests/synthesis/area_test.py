"""The small builds of the hash engine keep their areas. `//hw:asic` checks the larger designs."""

import os
import tempfile
import unittest
from pathlib import Path

from asic.blocks import BLOCKS
from asic.design import Sources
from asic.measure import Library, measure


class AreaTest(unittest.TestCase):
    def test_the_sha256_engines_are_within_their_limits(self) -> None:
        sources = Sources(Path(os.environ["SOURCES"]), Path.cwd())
        for block in (BLOCKS["hash-one-round"], BLOCKS["hash-sha256"]):
            with self.subTest(block.title), tempfile.TemporaryDirectory() as folder:
                result = measure(block.design, sources, Library(), Path(folder))
                print(block.title, result)
                assert block.max_kge is not None
                self.assertTrue(block.max_kge / 2 < result.kge <= block.max_kge)
