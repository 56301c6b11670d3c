"""The ROM as cairn_rom stores it: each word with check bits that bind it to its address."""

import struct

ROM_BASE = 0x8000
ROM_SIZE_BYTES = 0x8000

# Ibex's inverted (39,32) code. Its inversion cancels, for a word's check bits meet its address's.
_CHECK_MASKS = (0x2606BD25, 0xDEBA8050, 0x413D89AA, 0x31234ED1, 0xC2C1323B, 0x2DCC624C, 0x98505586)


def stored_word(address: int, data: int) -> int:
    check = sum(
        (((address ^ data) & mask).bit_count() & 1) << bit for bit, mask in enumerate(_CHECK_MASKS)
    )
    return check << 32 | data


def rom_vmem(rom: bytes) -> str:
    """For $readmemh."""
    words = struct.unpack(f"<{ROM_SIZE_BYTES // 4}I", rom.ljust(ROM_SIZE_BYTES, b"\0"))
    return "".join(
        f"{stored_word(ROM_BASE + 4 * index, word):010x}\n" for index, word in enumerate(words)
    )
