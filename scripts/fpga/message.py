"""The message that hw/fpga/cairn_loader.sv takes, from the files that `cairn` writes."""

import struct
import zlib

ACCEPTED = b"\x06"
REFUSED = b"\x15"

SLOT_SIZE_BYTES = 512 * 1024
STORED_SLOT_SIZE_BYTES = 64 * 1024
OTP_SIZE_BYTES = 2048

_MAGIC = b"CARN"
_OTP_MAGIC = b"CAIRNOTP"
_OTP_HEADER_BYTES = 16
_ERASED = b"\xff"
_BLANK = b"\0"


class InputError(Exception):
    pass


def slots_of(flash: bytes) -> tuple[bytes, bytes]:
    """Each slot, without its erased end."""
    if len(flash) != 2 * SLOT_SIZE_BYTES:
        raise InputError(
            "the flash is not 1 MiB of raw bytes; write it with `cairn flash IMAGE -o flash.bin`"
        )
    slots = flash[:SLOT_SIZE_BYTES].rstrip(_ERASED), flash[SLOT_SIZE_BYTES:].rstrip(_ERASED)
    for name, slot in zip("AB", slots, strict=True):
        if len(slot) > STORED_SLOT_SIZE_BYTES:
            raise InputError(
                f"slot {name} holds {len(slot)} bytes, "
                f"and the board has room for {STORED_SLOT_SIZE_BYTES}"
            )
    return slots


def otp_of(file: bytes) -> bytes:
    """OTP, without its blank end."""
    otp = file[_OTP_HEADER_BYTES:] if file.startswith(_OTP_MAGIC) else file
    if len(otp) != OTP_SIZE_BYTES:
        raise InputError(
            "the OTP is not a raw OTP file; write it with `cairn otp DEVICE -o otp.bin`"
        )
    return otp.rstrip(_BLANK)


def _part(content: bytes, filler: bytes) -> bytes:
    words = (len(content) + 3) // 4
    return struct.pack("<I", words) + content.ljust(4 * words, filler)


def message(slot_a: bytes, slot_b: bytes, otp: bytes) -> bytes:
    body = _MAGIC + _part(slot_a, _ERASED) + _part(slot_b, _ERASED) + _part(otp, _BLANK)
    return body + struct.pack("<I", zlib.crc32(body))
