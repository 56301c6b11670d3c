"""Copies an ELF file, with the word in `.checksum` set so that its raw image sums to zero."""

import struct
import subprocess
import sys
import tempfile
from pathlib import Path


def main(objcopy: str, source: str, target: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        image, word = Path(folder, "image"), Path(folder, "word")
        subprocess.run([objcopy, "-O", "binary", source, image], check=True)
        total = sum(value for (value,) in struct.iter_unpack("<I", image.read_bytes()))
        word.write_bytes(struct.pack("<I", -total % 2**32))
        subprocess.run([objcopy, f"--update-section=.checksum={word}", source, target], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
