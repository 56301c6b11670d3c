#!/usr/bin/env python3
"""Prints a table of the time and peak memory of some commands: CAIRN CAIRN_SIM."""

import os
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIRMWARE_BYTES = 512 * 1024 - 1024 - 7904 - 4
DEVICE = '{"keys": [{"file": "ecdsa.pub.pem"}, {"file": "slh.pub.pem", "domain": "%s"}]}'
KEYS = "-k ecdsa.pem -k slh.pem"

# lui a0, SRAM; then for ever: lw, addi, sw, lbu, xor and bnez.
LOOP = (0x10000537, 0x00052583, 0x00158593, 0x00B52023, 0x00154603, 0x00C6C6B3, 0xFE0516E3)
ON_ISS = "cairn-sim boot loop.img --device pure.json --engine iss"

# How many runs, the command, and its title. One with no title only prepares for the next.
STEPS = [
    (1, "cairn keygen ecdsa-p256 -o ecdsa.pem", ""),
    (1, "cairn keygen slh-dsa-sha2-128s -o slh.pem", ""),
    (5, f"cairn sign full.bin {KEYS} -o full.img", "`cairn sign` of an image that fills a slot"),
    (50, "cairn verify full.img --device pure.json", "`cairn verify` of it"),
    (1, "cairn keygen slh-dsa-sha2-128s-q20 -o q20.pem", "`cairn keygen slh-dsa-sha2-128s-q20`"),
    (
        1,
        "cairn blob sign part.bin -k q20.pem --no-recompute -o q20.sig",
        "`cairn blob sign --no-recompute` with that key and its cache",
    ),
    (1, f"cairn sign part.bin {KEYS} --domain prehash -o part.img", ""),
    (
        3,
        "cairn-sim boot part.img --device prehash.json --stop-at-entry",
        "`cairn-sim boot --stop-at-entry` of a 64 KiB image",
    ),
    (
        10,
        f"cairn sign loop.bin {KEYS} -o loop.img && {ON_ISS} --stop-at-entry",
        "`cairn sign` of a 64 KiB image, and then its boot on the `iss`",
    ),
    (3, f"{ON_ISS} --max-cycles 100000000", "100 million instructions of a loop on the `iss`"),
]


def measure(commands: list[list[str]], runs: int) -> str:
    seconds, peaks = [], []
    for _ in range(runs):
        start = time.perf_counter()
        for command in commands:
            child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            if status != 0:
                sys.exit(f"{command} failed")
            peaks.append(usage.ru_maxrss)
        seconds.append(time.perf_counter() - start)
    # Linux starts a child's peak at its parent's size, so this is an upper bound.
    return f"{runs} | {1000 * statistics.median(seconds):,.0f} | {max(peaks) / 1024:.0f}"


def main(programs: dict[str, Path]) -> None:
    firmware = random.Random(1).randbytes(FIRMWARE_BYTES)
    Path("full.bin").write_bytes(firmware)
    Path("part.bin").write_bytes(firmware[: 64 << 10])
    Path("loop.bin").write_bytes(struct.pack("<7I", *LOOP).ljust(64 << 10, b"\0"))
    for domain in ("pure", "prehash"):
        Path(f"{domain}.json").write_text(DEVICE % domain)
    print("| Work | Runs | Median, ms | Most memory, MiB |\n|---|--:|--:|--:|")
    for runs, line, title in STEPS:
        commands = map(str.split, line.split("&&"))
        figures = measure([[str(programs[name]), *rest] for name, *rest in commands], runs)
        if title:
            print(f"| {title} | {figures} |")


if __name__ == "__main__":
    programs = {Path(path).name: Path(path).resolve() for path in sys.argv[1:]}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(programs)
