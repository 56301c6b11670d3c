"""The example target on Unicorn, as an RV32IMAC core, with fault models of its own.

It shares no code with the iss.
"""

import importlib
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from binary.tools import binutil

# Its type hints are for its Python 2 half.
uc: Any = importlib.import_module("unicorn")
riscv: Any = importlib.import_module("unicorn.riscv_const")

ROM, FLASH, KEY, UART, RAM = 0x10000, 0x2000_0000, 0x3000_0000, 0x4000_0000, 0x8000_0000
RAM_BYTES = 0x4000
ACCEPTED = FLASH + 64
NOP, SHORT_NOP = struct.pack("<I", 0x13), struct.pack("<H", 1)

CRASHES = {
    uc.UC_ERR_READ_UNMAPPED: "load",
    uc.UC_ERR_WRITE_UNMAPPED: "store",
    uc.UC_ERR_WRITE_PROT: "store",
    uc.UC_ERR_FETCH_UNMAPPED: "fetch",
    uc.UC_ERR_FETCH_PROT: "fetch",
}
EXCEPTIONS = {2: "illegal instruction", 3: "ebreak", 8: "ecall", 11: "ecall"}


class EndedError(Exception):
    """With the outcome and its detail."""


class Emulator:
    def __init__(self, folder: Path, elf: str, scratch: Path) -> None:
        binutil("objcopy", "-O", "binary", folder / elf, scratch / "rom.bin")
        lines = map(str.split, binutil("nm", folder / elf).splitlines())
        symbols = {name: int(address, 16) for address, _, name in lines}
        self.ends = {ACCEPTED: ("bypass", "accepted"), symbols["refuse"]: ("refused", "")}

        self.core = core = uc.Uc(uc.UC_ARCH_RISCV, uc.UC_MODE_RISCV32)
        core.ctl_set_cpu_model(riscv.UC_CPU_RISCV32_SIFIVE_E31)
        code = uc.UC_PROT_READ | uc.UC_PROT_EXEC
        for address, size, rights, contents in (
            (ROM, 0x10000, code, (scratch / "rom.bin").read_bytes()),
            (FLASH, 0x10000, code, (folder / "patched.img").read_bytes().ljust(0x10000, b"\xff")),
            (KEY, 0x1000, uc.UC_PROT_READ, (folder / "key.pub").read_bytes()),
            (RAM, RAM_BYTES, uc.UC_PROT_READ | uc.UC_PROT_WRITE, b""),
        ):
            core.mem_map(address, size, rights)
            core.mem_write(address, contents)
        core.mmio_map(
            UART, 0x1000, lambda _, at, *__: int(at % 4 == 0), None, lambda *_: None, None
        )
        core.ctl_exits_enabled(True)
        core.ctl_set_exits(list(self.ends))
        core.hook_add(uc.UC_HOOK_INTR, self.on_exception)
        self.exception: int | None = None
        # The halfwords that the last fault has put in place of others, by address.
        self.forged: dict[int, int] = {}
        self.pc = symbols["reset"]
        self.time = self.last_loaded = self.last_fetched = 0

    def on_exception(self, _core: object, number: int, _: object) -> None:
        self.exception = number
        self.core.emu_stop()

    @property
    def pc(self) -> int:
        return int(self.core.reg_read(riscv.UC_RISCV_REG_PC))

    @pc.setter
    def pc(self, address: int) -> None:
        self.core.reg_write(riscv.UC_RISCV_REG_PC, address)

    def word(self, address: int) -> int:
        return int.from_bytes(self.core.mem_read(address, 4), "little")

    def length(self) -> int:
        return 4 if self.word(self.pc) & 3 == 3 else 2

    def write(self, address: int, data: bytes) -> None:
        self.core.mem_write(address, data)
        if address < KEY:
            self.core.ctl_flush_tb()

    def forge(self, address: int, word: int) -> None:
        self.forged = {address: word & 0xFFFF, address + 2: word >> 16} | self.forged
        self.write(address, struct.pack("<I", word))

    def faulted_halfword(self, address: int) -> int:
        return self.forged.get(address, self.word(address) & 0xFFFF)

    def run(self, count: int) -> None:
        self.exception = None
        try:
            if count and self.pc not in self.ends:
                self.core.emu_start(self.pc, 0, count=count)
        except uc.UcError as error:
            raise EndedError("crash", CRASHES.get(error.errno, str(error))) from error
        if self.exception is not None:
            raise EndedError("crash", EXCEPTIONS.get(self.exception, str(self.exception)))
        if self.pc in self.ends:
            raise EndedError(*self.ends[self.pc])

    @contextmanager
    def watching(self, kind: int, watch: Callable[[int, int], None]) -> Iterator[None]:
        """`watch` is given the address and the size of each access, just before it."""
        hook = self.core.hook_add(kind, lambda _, __, address, size, *___: watch(address, size))
        self.core.ctl_flush_tb()
        try:
            yield
        finally:
            self.core.hook_del(hook)

    def go_to(self, time: int) -> None:
        """With no fault. The last stretch is watched, for what it leaves on the buses."""

        def on_load(address: int, _: int) -> None:
            self.last_loaded = self.word(address & ~3)

        watched = min(time - self.time, 400)
        self.run(time - self.time - watched)
        with self.watching(uc.UC_HOOK_MEM_READ, on_load):
            self.run(max(watched - 1, 0))
            if watched:
                self.last_fetched = self.word((self.pc + self.length() - 1) & ~3)
                self.run(1)
        self.time = time

    def outcome(self, model: str, place: list[str], limit: int) -> tuple[str, ...]:
        """Of a fault now. The emulator is then as it was."""
        context, self.forged = self.core.context_save(), {}
        areas = ((ROM, 0x10000), (FLASH, 0x10000), (KEY, 0x1000), (RAM, RAM_BYTES))
        memories = [(start, bytes(self.core.mem_read(start, size))) for start, size in areas]
        try:
            getattr(self, model.replace("-", "_"))(*place)
            self.run(limit - self.time)
        except EndedError as end:
            return end.args
        else:
            return ("hang", "")
        finally:
            self.core.context_restore(context)
            for start, contents in memories:
                self.write(start, contents)

    def skip(self) -> None:
        self.pc += self.length()

    def burst(self, count: str) -> None:
        for _ in range(int(count)):
            self.run(0)
            self.skip()

    def lasting(self, edit: str) -> None:
        if edit == "skip":
            self.write(self.pc, NOP if self.length() == 4 else SHORT_NOP)
        else:
            self.memory(hex(self.pc), edit)

    def instruction(self, bit: str) -> None:
        pc = self.pc
        self.memory(hex(pc), bit)
        self.run(1)
        self.memory(hex(pc), bit)

    def memory(self, address: str, bit: str) -> None:
        self.forge(int(address, 16), self.word(int(address, 16)) ^ 1 << int(bit))

    def register(self, name: str, change: str) -> None:
        register = riscv.UC_RISCV_REG_X0 + int(name[1:])
        whole = {"zeros": 0, "ones": 0xFFFF_FFFF}.get(change)
        old = self.core.reg_read(register)
        self.core.reg_write(register, old ^ 1 << int(change) if whole is None else whole)

    def fetch_word(self, which: str, glitch: str) -> None:
        word = (self.pc & ~3) + 4 * int(which)
        own, before = self.word(word), self.word(word - 4) if which == "1" else self.last_fetched
        if glitch == "nops":
            self.write(word, SHORT_NOP * 2)
        elif glitch == "replayed" or which == "1":
            self.forge(word, before)
        if glitch == "dropped":
            self.pc += 4
        while True:
            pc = self.pc
            self.run(1)
            if not pc < self.pc < word + 4:
                break
        self.write(word, struct.pack("<I", own))

    def load(self, glitch: str) -> None:
        value = {"zeros": 0, "ones": 0xFFFF_FFFF, "stale": self.last_loaded}[glitch]
        saved = []

        def swap(address: int, _: int) -> None:
            saved.append((address & ~3, self.core.mem_read(address & ~3, 4)))
            self.core.mem_write(address & ~3, struct.pack("<I", value))

        with self.watching(uc.UC_HOOK_MEM_READ, swap):
            self.run(1)
        self.write(saved[0][0], bytes(saved[0][1]))

    def store(self, glitch: str) -> None:
        saved = []
        with self.watching(
            uc.UC_HOOK_MEM_WRITE, lambda at, size: saved.append((at, self.core.mem_read(at, size)))
        ):
            self.run(1)
        address, old = saved[0]
        self.write(
            address,
            {"zeros": bytes(len(old)), "ones": b"\xff" * len(old), "dropped": bytes(old)}[glitch],
        )
