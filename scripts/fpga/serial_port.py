"""The board's serial port: 500,000 baud, eight data bits, no parity, one stop bit."""

import errno
import os
import select
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class SerialPort:
    descriptor: int

    def write(self, data: bytes) -> None:
        while data:
            data = data[os.write(self.descriptor, data) :]
        termios.tcdrain(self.descriptor)

    def read(self, most_bytes: int, seconds: float) -> bytes:
        """Empty if nothing has come in that time."""
        ready, _, _ = select.select([self.descriptor], [], [], seconds)
        return os.read(self.descriptor, most_bytes) if ready else b""


@contextmanager
def open_port(path: Path) -> Iterator[SerialPort]:
    # A blocking open would wait for a modem's carrier.
    descriptor = os.open(path, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    try:
        if not os.isatty(descriptor):
            raise OSError(errno.ENOTTY, "Not a serial port", str(path))
        characters = termios.tcgetattr(descriptor)[-1]
        characters[termios.VMIN], characters[termios.VTIME] = 1, 0
        control = termios.CS8 | termios.CREAD | termios.CLOCAL
        raw = [0, 0, control, 0, termios.B500000, termios.B500000, characters]
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, raw)
        os.set_blocking(descriptor, True)
        yield SerialPort(descriptor)
    finally:
        os.close(descriptor)
