"""Builds a bitstream for the ULX3S, and prints its use of the device and its clock.

It exits with 1, and writes no bitstream, if the design is too slow for the clock that it is given.
"""

import argparse
import sys
from pathlib import Path

from asic.design import Design, Sources, ToolError
from evidence.pages import table
from evidence.paths import users_path

from fpga.routing import BITSTREAM, CHIP_MHZ, pack, route
from fpga.synthesis import synthesise


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev run //hw:fpga --", description=__doc__)
    for name in ("sources", "pins", "rom"):
        parser.add_argument(name, type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "--lockstep", type=int, choices=(0, 1), help="whether Ibex has its shadow core"
    )
    parser.add_argument(
        "--hash-cores",
        type=int,
        choices=(1, 3, 5, 7),
        help="the sum of 1 for SHA-256, 2 for SHA-512 and 4 for Keccak",
    )
    parser.add_argument(
        "--hash-two-rounds", type=int, choices=range(8), help="which of them run two rounds a cycle"
    )
    parser.add_argument(
        "-o",
        "--output",
        default="fpga-out",
        metavar="DIR",
        help="for the bitstream, the netlist and the logs; default: %(default)s",
    )
    return parser.parse_args()


def chosen_design(arguments: argparse.Namespace) -> Design:
    """The board's top has the default of each parameter."""
    chosen = {
        "Lockstep": arguments.lockstep,
        "HashCores": arguments.hash_cores,
        "HashTwoRounds": arguments.hash_two_rounds,
    }
    return Design(
        "cairn_ulx3s", {name: value for name, value in chosen.items() if value is not None}
    )


def main() -> int:
    arguments = parse_arguments()
    folder = users_path(arguments.output)
    sources = Sources(arguments.sources.absolute(), Path.cwd())
    try:
        # An earlier build's must not pass for this one's.
        (folder / BITSTREAM).unlink(missing_ok=True)
        print(f"Synthesising; the logs are in {folder}", file=sys.stderr)
        synthesise(chosen_design(arguments), sources, arguments.rom.read_bytes(), folder)
        print("Placing and routing", file=sys.stderr)
        routed = route(arguments.pins, folder)
        rows = ((use.resource, use.used, use.available) for use in routed.uses)
        print("\n".join(table(["Resource", "Used", "Of"], rows)))
        print(f"\nClock: up to {routed.max_mhz:.1f} MHz")
        if routed.max_mhz < CHIP_MHZ:
            print(
                f"error: the chip's clock is {CHIP_MHZ} MHz; routing.log has the longest path",
                file=sys.stderr,
            )
            return 1
        print(f"Bitstream: {pack(folder)}")
    except (ToolError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
