"""The loader and the console's queue, with hw/fpga/dv/host_port_bench.sv in place of the chip."""

import os
import random
import tempfile
import unittest
from pathlib import Path

from asic.design import Design, Sources
from fpga.message import ACCEPTED, OTP_SIZE_BYTES, REFUSED, message
from fpga.synthesis import synthesise

from board.bench import CLOCKS_PER_BIT, CLOCKS_PER_BYTE, Bench, Led

SLOT_BYTES = 256
PRINTED_BYTES = 2 * SLOT_BYTES + OTP_SIZE_BYTES
QUEUE_BYTES = 4096
# Enough for the bench's silence, its erase and an answer.
ANSWER_CLOCKS = 2500

_random = random.Random(1)
FULL = (
    _random.randbytes(SLOT_BYTES),
    _random.randbytes(SLOT_BYTES),
    _random.randbytes(OTP_SIZE_BYTES - 1),
)
SHORT = b"slot A", b"B", b"some OTP"


def printed(slot_a: bytes, slot_b: bytes, otp: bytes) -> bytes:
    return (
        slot_a.ljust(SLOT_BYTES, b"\xff")
        + slot_b.ljust(SLOT_BYTES, b"\xff")
        + otp.ljust(OTP_SIZE_BYTES, b"\0")
    )


class HostPortTest(unittest.TestCase):
    def setUp(self) -> None:
        self.board = Bench()
        self.addCleanup(self.board.close)
        self.assertEqual(self.board.wait(ANSWER_CLOCKS), b"")

    def everything_sent(self) -> bytes:
        return self.board.wait(ANSWER_CLOCKS + (PRINTED_BYTES + 16) * CLOCKS_PER_BYTE)

    def assert_loads(
        self, parts: tuple[bytes, bytes, bytes], clocks_per_bit: float = CLOCKS_PER_BIT
    ) -> None:
        self.assertEqual(self.board.leds, Led.WAITING)
        received = self.board.send(message(*parts), clocks_per_bit) + self.everything_sent()
        self.assertEqual(received, ACCEPTED + printed(*parts))
        self.assertEqual(self.board.leds, Led.LOCKED)

    def assert_refuses(self, content: bytes) -> None:
        self.assertEqual(self.board.send(content) + self.board.wait(ANSWER_CLOCKS), REFUSED)
        self.assertEqual(self.board.leds, Led.WAITING)

    def reset(self) -> None:
        self.board.press()
        self.board.wait(ANSWER_CLOCKS)

    def test_full_memories_arrive_whole(self) -> None:
        self.assert_loads(FULL)

    def test_what_is_not_sent_is_erased_or_blank(self) -> None:
        self.assert_loads((b"", b"", b""))

    def test_the_button_unlocks_and_erases(self) -> None:
        self.assert_loads(FULL)
        self.reset()
        self.assert_loads(SHORT)

    def test_the_hosts_baud_rate_may_be_three_percent_off(self) -> None:
        for ratio in (0.97, 1.03):
            self.assert_loads(SHORT, ratio * CLOCKS_PER_BIT)
            self.reset()

    def test_a_locked_loader_ignores_a_good_message(self) -> None:
        received = self.board.send(message(*SHORT) + message(b"other", b"other", b"other"))
        received += (
            self.everything_sent()
            + self.board.send(message(*FULL))
            + self.board.wait(ANSWER_CLOCKS)
        )
        self.assertEqual(received, ACCEPTED + printed(*SHORT))
        self.assertEqual(self.board.leds, Led.LOCKED)

    def test_any_flipped_bit_is_refused(self) -> None:
        good = message(*SHORT)
        for bit in range(8 * len(good)):
            self.assert_refuses((int.from_bytes(good) ^ 1 << bit).to_bytes(len(good)))

    def test_any_cut_is_refused(self) -> None:
        good = message(*SHORT)
        for length in range(1, len(good)):
            self.assert_refuses(good[:length])

    def test_a_part_that_does_not_fit_is_refused(self) -> None:
        self.assert_refuses(message(bytes(SLOT_BYTES + 1), b"", b""))
        self.assert_refuses(message(b"", bytes(SLOT_BYTES + 1), b""))
        self.assert_refuses(message(b"", b"", bytes(OTP_SIZE_BYTES + 1)))

    def test_a_refused_message_leaves_nothing(self) -> None:
        self.assert_refuses(message(*FULL)[:-1])
        self.assert_loads(SHORT)

    def test_a_full_queue_keeps_what_it_has_and_lights_its_led(self) -> None:
        endless = FULL[0], FULL[1], FULL[2] + b"!"
        received = (
            self.board.send(message(*endless)) + self.everything_sent() + self.everything_sent()
        )
        self.assertEqual(
            received[: 1 + QUEUE_BYTES], ACCEPTED + (2 * printed(*endless))[:QUEUE_BYTES]
        )
        self.assertEqual(self.board.leds, Led.LOCKED | Led.OVERFLOWED)

    def test_its_netlist_loads_too(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        sources = Sources(Path(os.environ["SOURCES"]).absolute(), Path.cwd())
        synthesise(Design("host_port_bench"), sources, b"", folder)
        self.board = Bench(folder / "netlist.blif")
        self.addCleanup(self.board.close)
        self.board.wait(ANSWER_CLOCKS)
        self.assert_loads(FULL)
