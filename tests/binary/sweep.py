"""A long test runs a part of its cases, unless `--config=sweep` asks for them all."""

import os
from typing import TypeVar

Case = TypeVar("Case")

IS_ON = "CAIRN_SWEEP" in os.environ


def cases(named: dict[str, Case], *quick: str) -> dict[str, Case]:
    chosen = named if IS_ON else {name: named[name] for name in quick}
    print(f"{len(chosen)} of {len(named)} cases")
    return chosen
