"""A simulated board, reached only by its pins."""

import os
import subprocess
from enum import IntFlag
from pathlib import Path

CLOCKS_PER_BIT = 25
CLOCKS_PER_BYTE = 10 * CLOCKS_PER_BIT


class Led(IntFlag):
    WAITING = 1
    LOCKED = 2
    HANDED_OFF = 4
    PASSED = 8
    FAILED = 16
    HALTED = 32
    ALERT = 64
    OVERFLOWED = 128


class Bench:
    """Each action gives the bytes that the board has sent during it."""

    def __init__(self, netlist: Path | None = None) -> None:
        command = [os.environ["BENCH"], *([str(netlist)] if netlist else [])]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.leds = Led(0)

    def close(self) -> None:
        self._process.communicate()

    def press(self) -> bytes:
        return self._do("press")

    def wait(self, clocks: int) -> bytes:
        return self._do("wait", clocks)

    def send(self, data: bytes, clocks_per_bit: float = CLOCKS_PER_BIT) -> bytes:
        return self._do("send", clocks_per_bit, *data)

    def _do(self, *words: str | float) -> bytes:
        assert self._process.stdin and self._process.stdout
        print(*words, file=self._process.stdin, flush=True)
        leds, *received = map(int, self._process.stdout.readline().split())
        self.leds = Led(leds)
        return bytes(received)
