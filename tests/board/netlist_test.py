"""The board's netlist, with the shipped ROM, loaded through its pins.

It synthesises the default build, unless CAIRN_NETLIST names a netlist.blif from //hw:fpga.
"""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from asic.design import Design, Sources
from fpga.message import ACCEPTED, message, otp_of, slots_of
from fpga.synthesis import synthesise

from board.bench import CLOCKS_PER_BYTE, Bench, Led

BANNER = b"OpenTitan:0000-0000-01\r\n"
GREETING = b"Hello from signed firmware!\r\n"
MANIFEST_BYTES = 1024
ERASE_CLOCKS = 34_000
MAX_BOOT_CLOCKS = 1_000_000
STEP_CLOCKS = 5_000
STOPPED = Led.PASSED | Led.FAILED | Led.HALTED | Led.ALERT


def netlist(folder: Path) -> Path:
    if given := os.environ.get("CAIRN_NETLIST"):
        return Path(given)
    sources = Sources(Path(os.environ["SOURCES"]).absolute(), Path.cwd())
    synthesise(Design("cairn_ulx3s"), sources, Path(os.environ["ROM"]).read_bytes(), folder)
    return folder / "netlist.blif"


def written_by_cairn(command: str, source: str, folder: Path) -> bytes:
    output = folder / f"{command}.bin"
    subprocess.run(
        [os.environ["CAIRN"], command, source, "-o", output], check=True, stdout=subprocess.DEVNULL
    )
    return output.read_bytes()


class NetlistTest(unittest.TestCase):
    netlist: Path
    signed: bytes
    tampered: bytes

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        image, empty = slots_of(written_by_cairn("flash", os.environ["IMAGE"], folder))
        otp = otp_of(written_by_cairn("otp", os.environ["DEVICE"], folder))
        tampered = bytearray(image)
        tampered[MANIFEST_BYTES] ^= 1
        cls.signed = message(image, empty, otp)
        cls.tampered = message(bytes(tampered), empty, otp)
        cls.netlist = netlist(folder)

    def setUp(self) -> None:
        self.board = Bench(self.netlist)
        self.addCleanup(self.board.close)

    def boot(self, content: bytes) -> bytes:
        """Everything that the board sends, up to the end of its console."""
        self.board.wait(ERASE_CLOCKS)
        self.assertEqual(self.board.leds, Led.WAITING)
        received = self.board.send(content)
        for _ in range(MAX_BOOT_CLOCKS // STEP_CLOCKS):
            if self.board.leds & STOPPED:
                break
            received += self.board.wait(STEP_CLOCKS)
        while more := self.board.wait(8 * CLOCKS_PER_BYTE):
            received += more
        print(f"{received!r}, {self.board.leds!r}")
        return received

    def test_it_refuses_a_tampered_image_and_after_the_button_boots_a_signed_one(self) -> None:
        self.assertRegex(self.boot(self.tampered), b"^" + ACCEPTED + BANNER + b"BFV:[0-9a-f]{8}")
        self.assertEqual(self.board.leds, Led.LOCKED | Led.HALTED)
        self.board.press()

        # The second message arrives during the boot, and must get no answer.
        received = self.boot(self.signed + self.tampered)
        self.assertEqual(received, ACCEPTED + BANNER + GREETING)
        self.assertEqual(self.board.leds, Led.LOCKED | Led.HANDED_OFF | Led.PASSED)
