"""The host's script, on a pseudo-terminal."""

import os
import select
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from fpga.message import (
    ACCEPTED,
    OTP_SIZE_BYTES,
    REFUSED,
    SLOT_SIZE_BYTES,
    STORED_SLOT_SIZE_BYTES,
    message,
)

# A terminal that is not raw would change some of these.
EVERY_BYTE = bytes(reversed(range(256)))
OTP = b"\r\n\x03\x11\x13"
OTP_FILE = b"CAIRNOTP" + bytes(8) + OTP.ljust(OTP_SIZE_BYTES, b"\0")


def flash(slot_a: bytes, slot_b: bytes) -> bytes:
    return b"".join(slot.ljust(SLOT_SIZE_BYTES, b"\xff") for slot in (slot_a, slot_b))


class LoadTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.board, terminal = os.openpty()
        self.addCleanup(os.close, self.board)
        self.addCleanup(os.close, terminal)
        self.port = Path(os.ttyname(terminal))

    def start(self, flash_file: bytes, otp_file: bytes) -> subprocess.Popen[bytes]:
        (self.folder / "flash").write_bytes(flash_file)
        (self.folder / "otp").write_bytes(otp_file)
        command: list[str | Path] = [
            sys.executable,
            "-B",
            "-m",
            "fpga.load",
            self.port,
            self.folder / "flash",
            self.folder / "otp",
        ]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def expect_message(self, expected: bytes) -> None:
        received = b""
        while len(received) < len(expected) and select.select([self.board], [], [], 60)[0]:
            received += os.read(self.board, 4096)
        self.assertEqual(received, expected)

    def assert_fails(self, script: subprocess.Popen[bytes], status: int, text: bytes) -> None:
        self.assertIn(text, script.communicate()[0])
        self.assertEqual(script.returncode, status)
        self.assertEqual(select.select([self.board], [], [], 0)[0], [])

    def test_it_sends_both_slots_and_otp_and_prints_the_console(self) -> None:
        largest = bytes(STORED_SLOT_SIZE_BYTES)
        script = self.start(flash(EVERY_BYTE, largest), OTP_FILE)
        self.expect_message(message(EVERY_BYTE, largest, OTP))
        os.write(self.board, ACCEPTED + EVERY_BYTE)
        self.assertEqual(script.communicate()[0], EVERY_BYTE)
        self.assertEqual(script.returncode, 0)

    def test_a_refusal_is_an_error(self) -> None:
        script = self.start(flash(b"", b""), OTP_FILE[-OTP_SIZE_BYTES:])
        self.expect_message(message(b"", b"", OTP))
        os.write(self.board, REFUSED)
        self.assert_fails(script, 1, b"damaged")

    def test_silence_is_an_error(self) -> None:
        script = self.start(flash(b"", b""), OTP_FILE)
        self.expect_message(message(b"", b"", OTP))
        self.assert_fails(script, 1, b"press FIRE1")

    def test_an_image_that_does_not_fit_is_not_sent(self) -> None:
        script = self.start(flash(b"", bytes(STORED_SLOT_SIZE_BYTES + 1)), OTP_FILE)
        self.assert_fails(script, 2, b"slot B holds 65537 bytes")

    def test_a_file_of_another_kind_is_not_sent(self) -> None:
        self.assert_fails(self.start(b"an image", OTP_FILE), 2, b"cairn flash")
        self.assert_fails(self.start(flash(b"", b""), b"{}"), 2, b"cairn otp")

    def test_a_file_that_is_given_as_the_port_is_left_alone(self) -> None:
        self.port = self.folder / "otp"
        self.assert_fails(self.start(flash(b"", b""), OTP_FILE), 2, b"Not a serial port")
        self.assertEqual(self.port.read_bytes(), OTP_FILE)
