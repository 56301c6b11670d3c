"""A linked ROM: its instructions, symbols and bytes."""

import re
from functools import cached_property
from pathlib import Path

from binary.debug_info import DebugInfo
from binary.instruction import Instruction, UnknownInstructionError, decode
from binary.tools import binutil


class Program:
    def __init__(self, elf: Path, sources: Path) -> None:
        """The raw image lies beside `elf`, and `sources` holds the rom/ that it was built from."""
        self.elf = elf
        self.sources = sources
        self.image = elf.with_suffix(".bin").read_bytes()
        self.code = _disassemble(elf)
        self.base = min(self.code)
        symbols = re.findall(r"^(\S+) \w (\w+) ?(\w*)$", binutil("nm", "-P", elf), re.MULTILINE)
        self.symbols = {name: int(address, 16) for name, address, _ in symbols}
        self.sizes = {name: int(size or "0", 16) for name, _, size in symbols}

    @cached_property
    def debug(self) -> DebugInfo:
        return DebugInfo(self.elf)

    @property
    def entry_points(self) -> list[int]:
        """The trap vectors, which start the ROM, and the reset address that follows them."""
        return list(range(self.base, self.symbols["reset"] + 4, 4))

    def at(self, address: int) -> Instruction:
        instruction = self.code.get(address)
        if instruction is None or instruction.op == "unknown":
            raise UnknownInstructionError(str(instruction or f"no instruction at {address:x}"))
        return instruction

    def word(self, address: int) -> int | None:
        """None outside the image."""
        offset = address - self.base
        if not 0 <= offset <= len(self.image) - 4:
            return None
        return int.from_bytes(self.image[offset : offset + 4], "little")

    def calls_to(self, function: str) -> list[Instruction]:
        """Tail calls included."""
        target = self.symbols[function]
        return [i for i in self.code.values() if i.op == "jal" and i.imm == target]


def _disassemble(elf: Path) -> dict[int, Instruction]:
    code = {}
    function = line = ""
    for row in binutil("objdump", "-dlz", "-M", "no-aliases", elf).splitlines():
        if found := re.match(r" *(\w+):\t(\w+) +\t([^#<]+)", row):
            address, size, text = int(found[1], 16), len(found[2]) // 2, " ".join(found[3].split())
            code[address] = decode(Instruction(address, size, function, line, text))
        elif found := re.fullmatch(r"\w+ <(.+)>:", row):
            function, line = found[1], "no line"
        elif found := re.match(r"(?:.*/)?(rom/\S+:\d+)", row):
            line = found[1]
    return code
