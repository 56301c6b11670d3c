"""Signatures by the pinned OpenSSL, each with a new key."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MESSAGE = b"An image that an OpenTitan might boot."


@dataclass(frozen=True)
class Signed:
    """Of MESSAGE. A classical key or signature is in the bignum engine's order: little-endian."""

    key: bytes
    signature: bytes


def _openssl(*arguments: str | Path) -> bytes:
    command = [os.environ["OPENSSL"], *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def _sign(algorithm: list[str], options: list[str]) -> tuple[bytes, bytes]:
    """Gives the public key as DER, and the signature."""
    with tempfile.TemporaryDirectory() as folder:
        key, message = Path(folder, "key.pem"), Path(folder, "message")
        message.write_bytes(MESSAGE)
        _openssl("genpkey", "-quiet", "-algorithm", *algorithm, "-out", key)
        signature = _openssl("pkeyutl", "-sign", "-rawin", "-inkey", key, "-in", message, *options)
        return _openssl("pkey", "-in", key, "-pubout", "-outform", "DER"), signature


@cache
def slh_dsa_sha2_128s() -> Signed:
    key, signature = _sign(["SLH-DSA-SHA2-128s"], [])
    return Signed(key[-32:], signature)


@cache
def ecdsa_p256() -> Signed:
    key, sequence = _sign(["EC", "-pkeyopt", "group:P-256"], ["-digest", "sha256"])
    r_end = 4 + sequence[3]
    r_and_s = (sequence[4:r_end], sequence[r_end + 2 :])
    signature = b"".join(int.from_bytes(part).to_bytes(32, "little") for part in r_and_s)
    return Signed(key[-64:-32][::-1] + key[-32:][::-1], signature)


@cache
def rsa_3072() -> Signed:
    key, signature = _sign(["RSA", "-pkeyopt", "bits:3072"], ["-digest", "sha256"])
    # The modulus is followed by five bytes that encode the exponent.
    return Signed(key[-389:-5][::-1], signature[::-1])
