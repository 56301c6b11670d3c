"""Runs what is too long for the test command, and rewrites the tables in the docs.

It may be stopped at any time. The same command goes on from what was finished.
"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from evidence import campaigns, headlines, measurements, signing
from evidence.bench import Bench, output_of
from evidence.paths import users_path


def tests(*arguments: str) -> Callable[[Bench], None]:
    return lambda _: print(output_of("./dev", "test", "--keep_going", *arguments), end="")


PARTS = {
    "size": measurements.size,
    "cycles": measurements.cycles,
    "host": measurements.host,
    "area": measurements.area,
    "signing": signing.cycles,
    "leakage": signing.leakage,
    "signing-faults": signing.faults,
    "sweeps": tests("--config=sweep", "//..."),
    "controls": tests("//tests/fault:rtl_controls_test"),
    "campaigns": campaigns.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev run //:evidence --", description=__doc__)
    parser.add_argument("built", type=Path, nargs=5, help=argparse.SUPPRESS)
    parser.add_argument("folder", type=Path, nargs="?", help="default: evidence, in the checkout")
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    arguments = parser.parse_intermixed_args()
    checkout = Path(os.environ["BUILD_WORKSPACE_DIRECTORY"])
    folder = users_path(arguments.folder or checkout / "evidence")
    bench = Bench(folder, *(path.resolve() for path in arguments.built))
    os.chdir(checkout)
    for part in arguments.part or PARTS:
        PARTS[part](bench)
    signing.times()
    headlines.update()


if __name__ == "__main__":
    main()
