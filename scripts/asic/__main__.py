"""Prints the area and the clock of each block and of the SoC, and the time of each verification.

With the default library, it exits with 1 if a design is over its limit.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evidence.pages import table
from evidence.paths import users_path

from asic.blocks import BLOCKS, MAX_PERIOD_OVER_IBEX
from asic.design import Sources, ToolError
from asic.measure import Library, Measurement, measure
from asic.times import times


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev run //hw:asic --", description=__doc__)
    parser.add_argument("sources", type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "--liberty",
        type=users_path,
        default=Library.liberty,
        metavar="FILE",
        help="default: OSU's 180 nm cells",
    )
    parser.add_argument(
        "--driving-cell",
        default=Library.driving_cell,
        metavar="CELL",
        help="what drives each input while ABC sizes gates; default: %(default)s",
    )
    parser.add_argument("--block", action="append", choices=BLOCKS, help="default: all")
    parser.add_argument(
        "-o",
        "--output",
        type=users_path,
        metavar="DIR",
        help="keep each block's netlist.v and timing.txt",
    )
    arguments = parser.parse_args()
    if not arguments.liberty.is_file():
        parser.error(f"{arguments.liberty} is not a file")
    return arguments


def areas(measured: dict[str, Measurement]) -> list[str]:
    rows = (
        [
            BLOCKS[name].title,
            f"{it.kge:.1f}",
            it.memory_bits or "",
            f"{it.period_ns:.2f}",
            f"{1000 / it.period_ns:.0f}",
        ]
        for name, it in measured.items()
    )
    return table(["Design", "kGE", "Bits of memory besides", "Period, ns", "MHz"], rows)


def over_limits(measured: dict[str, Measurement]) -> list[str]:
    found = []
    for name, result in measured.items():
        block = BLOCKS[name]
        if block.max_kge is not None and result.kge > block.max_kge:
            found.append(f"{block.title} is over {block.max_kge} kGE")
        if (
            "ibex" in measured
            and result.period_ns > MAX_PERIOD_OVER_IBEX * measured["ibex"].period_ns
        ):
            found.append(f"{block.title} has over {MAX_PERIOD_OVER_IBEX} times the period of Ibex")
    return found


def main() -> int:
    arguments = parse_arguments()
    sources = Sources(arguments.sources.absolute(), Path.cwd())
    library = Library(arguments.liberty, arguments.driving_cell)
    names = [name for name in BLOCKS if name in (arguments.block or BLOCKS)]

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = arguments.output or Path(scratch)
        # The largest are last, and must start first.
        jobs = {
            name: pool.submit(measure, BLOCKS[name].design, sources, library, folder / name)
            for name in reversed(names)
        }
        try:
            measured = {name: jobs[name].result() for name in names}
        except (ToolError, OSError) as error:
            pool.shutdown(cancel_futures=True)
            print(f"error: {error}", file=sys.stderr)
            return 2

    print("\n".join([*areas(measured), "", *times(measured)]).rstrip())
    failures = over_limits(measured) if library == Library() else []
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
