#!/usr/bin/env python3
"""Time and peak memory of `cairn` on an image that fills a slot: CAIRN."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIRMWARE_BYTES = 512 * 1024 - 1024 - 7904 - 4
DEVICE = '{"keys": [{"file": "ecdsa.pub.pem"}, {"file": "slh.pub.pem"}]}'


def measure(command: list[str], runs: int) -> str:
    seconds, peaks = [], []
    for _ in range(runs):
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"{command} failed")
        seconds.append(time.perf_counter() - start)
        peaks.append(usage.ru_maxrss)
    # Linux starts a child's peak at its parent's size, so this is an upper bound.
    return f"median {1000 * statistics.median(seconds):.1f} ms, at most {max(peaks) / 1024:.0f} MiB"


def main(cairn: Path) -> None:
    Path("firmware.bin").write_bytes(random.Random(1).randbytes(FIRMWARE_BYTES))
    Path("device.json").write_text(DEVICE)
    for runs, line in [
        (1, "keygen ecdsa-p256 -o ecdsa.pem"),
        (1, "keygen slh-dsa-sha2-128s -o slh.pem"),
        (5, "sign firmware.bin -k ecdsa.pem -k slh.pem -o full.img"),
        (50, "verify full.img --device device.json"),
    ]:
        print(f"{line}: {measure([str(cairn), *line.split()], runs)}")


if __name__ == "__main__":
    program = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(program)
