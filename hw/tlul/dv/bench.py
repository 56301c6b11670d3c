"""Software's view of the two wrappers, through the program that bench.cc builds."""

import struct
import subprocess
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddressableNode

PUT_FULL, PUT_PARTIAL, GET = 0, 1, 4
IDLE, ROOM, LOST, FATAL = 1, 2, 4, 8

# From the offer of a request to the offer of its response. docs/integration.md promises this.
MAX_LATENCY_CYCLES = 4

REGISTER_MAPS = [
    ("hw/hash/hash.rdl", "hw/tlul/cairn_tlul.rdl"),
    ("hw/bignum/bignum.rdl", "hw/tlul/cairn_tlul.rdl", "hw/tlul/bignum_digest.rdl"),
]


class Defect(IntEnum):
    """As in tlul_bench.sv."""

    NONE = 0
    CORRUPT_REQUEST = 1
    CORRUPT_RESPONSE = 2
    STRAY_RESPONSE = 3
    ENGINE_FAULT = 4
    WRONG_SOURCE = 5
    WRONG_SIZE = 6
    WRONG_OPCODE = 7
    REUSED_SOURCE = 8
    NEVER_REFUSES = 9
    EARLY_FETCH_RESPONSE = 10


class CheckerError(Exception):
    """An assertion in the RTL failed."""


class BusError(Exception):
    """A response had d_error set."""


@dataclass(frozen=True)
class Pins:
    """The first two are by device."""

    interrupts: tuple[bool, bool]
    alert_counts: tuple[int, int]
    responses_out_of_order: int


@cache
def offsets(device: int) -> dict[str, int]:
    found: dict[str, int] = {}
    for path in REGISTER_MAPS[device]:
        compiler = RDLCompiler()
        compiler.compile_file(path)
        for node in compiler.elaborate().top.children():
            assert isinstance(node, AddressableNode)
            assert node.inst_name not in found and node.raw_address_offset not in found.values()
            found[node.inst_name] = node.raw_address_offset
    return found


def words_of(data: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack("<I", data + bytes(-len(data) % 4))]


class Bench:
    def __init__(self, seed: int) -> None:
        pipe = subprocess.PIPE
        command = ["hw/tlul/dv/bench", str(seed)]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self._free_address = 0x2000_0000
        self.hash, self.bignum = Device(self, 0), Device(self, 1)
        self.devices = (self.hash, self.bignum)

    def run(self, verb: str, *numbers: int) -> list[int]:
        assert self._process.stdin and self._process.stdout
        print(verb, *map(int, numbers), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        if not line or not all(word.isdigit() for word in line.split()):
            self._process.communicate()
            raise CheckerError(line)
        return [int(word) for word in line.split()]

    def close(self) -> None:
        if self._process.returncode is None:
            output, _ = self._process.communicate()
            if self._process.returncode != 0:
                raise CheckerError(output)

    def store(self, data: bytes) -> int:
        """Puts bytes in memory, and gives their address."""
        address, words = self._free_address, words_of(data)
        self.run("store", address, *words)
        self._free_address += 4 * len(words)
        return address

    def idle(self, cycles: int) -> Pins:
        interrupts, first, second, overtakes = self.run("idle", cycles)
        return Pins((bool(interrupts & 1), bool(interrupts & 2)), (first, second), overtakes)

    def inject(self, defect: Defect) -> None:
        self.run("defect", defect)
        self.idle(1)

    def make_memory_instant(self) -> None:
        self.run("instant")


class Device:
    def __init__(self, bench: Bench, number: int) -> None:
        self.bench, self.number = bench, number

    def access(self, opcode: int, offset: int, data: int = 0, size: int = 2, mask: int = 15) -> int:
        address = 0x4111_0000 + 0x1000 * self.number + offset
        error, data, latency = self.bench.run(
            "access", self.number, opcode, size, address, mask, data
        )
        assert latency <= MAX_LATENCY_CYCLES, f"the bus stalled for {latency} cycles"
        if error:
            assert data == 0xFFFF_FFFF, "an error came with data"
            raise BusError
        return data

    def offset(self, name: str) -> int:
        return offsets(self.number)[name]

    def read(self, name: str, word: int = 0) -> int:
        return self.access(GET, self.offset(name) + 4 * word)

    def write(self, name: str, value: int = 0, word: int = 0) -> None:
        self.access(PUT_FULL, self.offset(name) + 4 * word, value)

    def read_bytes(self, name: str, count: int) -> bytes:
        return b"".join(struct.pack("<I", self.read(name, word)) for word in range(count // 4))

    def write_bytes(self, name: str, data: bytes) -> None:
        for word, value in enumerate(words_of(data)):
            self.write(name, value, word)

    def await_interrupt(self) -> bool:
        return self.bench.run("await", self.number) == [1]

    def wait_for(self, status: int) -> None:
        """Sleeps on the interrupt until WRAPPER_STATUS has this bit."""
        while not self.read("WRAPPER_STATUS") & status:
            self.write("INTR_ENABLE", 1)
            assert self.await_interrupt(), "no interrupt came"
            self.write("INTR_STATE", 1)

    def command(self, name: str, value: int = 0) -> None:
        self.wait_for(ROOM)
        self.write(name, value)
