"""PyCryptodome as a peer: `time SET`, or `check` for the stored signatures of the limited sets."""

import importlib
import os
import sys
import timeit
from pathlib import Path
from typing import Any

# By name, since only run.sh installs it.
keys: Any = importlib.import_module("Crypto.PublicKey.SLHDSA")
scheme: Any = importlib.import_module("Crypto.Signature.slhdsa")

MESSAGE = b"cairn"
STORED = Path(__file__).parents[1] / "tests/stored"


def key_from_seeds(name: str, node_bytes: int, threads: int) -> object:
    seeds = bytearray(b"".join(bytes([byte]) * node_bytes for byte in (1, 2, 3)))

    def take(count: int) -> bytes:
        taken, seeds[:count] = bytes(seeds[:count]), b""
        return taken

    return keys.generate(param_set=keys.ParamSet(name), randfunc=take, threads=threads)


def time(name: str) -> None:
    signer = scheme.new(keys.generate(param_set=keys.ParamSet(name)), deterministic=True)
    made: list[bytes] = []
    signing = timeit.repeat(lambda: made.append(signer.sign(MESSAGE)), number=1, repeat=2)
    verifying = timeit.repeat(lambda: signer.verify(MESSAGE, made[0]), number=1, repeat=50)
    print(1e3 * min(signing), 1e3 * min(verifying))


def check(sign_too: list[str]) -> None:
    """Verifies each SP 800-230 signature. Making one again takes minutes, or an hour with SHAKE."""
    for path in sorted(STORED.glob("*-24.bin")):
        name, stored = path.stem, path.read_bytes()
        node_bytes = int(name.split("-")[3]) // 8
        public, signature = stored[: 2 * node_bytes], stored[2 * node_bytes :]
        key = keys.construct(param_set=keys.ParamSet(name), pk=public)
        scheme.new(key).verify(MESSAGE, signature)
        print(f"{name}: verifies")
        if name in sign_too:
            threads = os.cpu_count() or 1
            key = key_from_seeds(name, node_bytes, threads)
            if scheme.new(key, deterministic=True, threads=threads).sign(MESSAGE) != signature:
                sys.exit(f"{name}: the signatures differ")
            print(f"{name}: the same bytes")


if __name__ == "__main__":
    if sys.argv[1] == "time":
        time(sys.argv[2])
    else:
        check(sys.argv[2:])
