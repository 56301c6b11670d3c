"""Sends flash and OTP to a board, which then boots, and prints its console.

It exits with 1 if the board does not accept them. Its status says nothing of the boot.
"""

import argparse
import sys
import termios

from evidence.paths import users_path

from fpga.message import ACCEPTED, REFUSED, InputError, message, otp_of, slots_of
from fpga.serial_port import SerialPort, open_port


def seconds(text: str) -> float:
    if not 0 < float(text) <= 1e6:
        raise ValueError(text)
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev run //hw/fpga:load --", description=__doc__)
    parser.add_argument("port", type=users_path, help="such as /dev/ttyUSB0")
    parser.add_argument("flash", type=users_path, help="from `cairn flash`, as raw bytes")
    parser.add_argument("otp", type=users_path, help="from `cairn otp`, as raw bytes")
    parser.add_argument(
        "--wait",
        type=seconds,
        default=2,
        metavar="SECONDS",
        help="stop when the board is silent for this long; default: %(default)s",
    )
    return parser.parse_args()


def load(port: SerialPort, content: bytes, wait_seconds: float) -> int:
    port.write(content)
    answer = port.read(1, wait_seconds)
    if answer == REFUSED:
        print("error: the board received a damaged message; send it again", file=sys.stderr)
        return 1
    if answer != ACCEPTED:
        print("error: the loader did not answer; if it has locked, press FIRE1", file=sys.stderr)
        return 1
    while text := port.read(4096, wait_seconds):
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()
    return 0


def main() -> int:
    arguments = parse_arguments()
    try:
        content = message(
            *slots_of(arguments.flash.read_bytes()), otp_of(arguments.otp.read_bytes())
        )
        with open_port(arguments.port) as port:
            return load(port, content, arguments.wait)
    except (InputError, OSError, termios.error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
