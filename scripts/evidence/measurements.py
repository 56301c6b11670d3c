"""The tables of docs/performance.md. Bazel keeps its own finished work."""

import os
import re
from pathlib import Path

from evidence.bench import Bench, output_of
from evidence.pages import rewrite, table

PAGE = Path("docs/performance.md")


def publish(bench: Bench, name: str, lines: list[str]) -> None:
    rewrite(PAGE, name, [*lines, "", bench.origin()])


def test_log(target: str, name: str) -> str:
    output_of("./dev", "test", target, f"--test_filter={name}")
    return Path("bazel-testlogs", target[2:].replace(":", "/"), "test.log").read_text()


def figure(log: str, before: str) -> int:
    (number,) = re.findall(rf"{re.escape(before)} (\d+)", log)
    return int(number)


def cycles(bench: Bench) -> None:
    for part in ("sets", "movement", "boot"):
        options = (f"--part={part}", "--no-lockstep", "--output=docs/plots")
        publish(bench, part, bench.kept(bench.cairn_sim, "bench", *options).strip().splitlines())

    log = test_log("//tests/system:test", "cycles::")
    found = re.findall(r'name: "(.*)", cycles: (\d+), hash_busy: (\d+), bignum_busy: (\d+)', log)
    phases = [[name, *map(int, counts)] for name, *counts in found]
    heading = ["Phase of the 64 KiB boot", "Cycles", "Hash core busy", "Bignum engine busy"]
    publish(bench, "phases", table(heading, phases))

    shipped, first = (figure(log, f"64 KiB, {name}:") for name in ("prehash", "first ROM"))
    totals: list[tuple[str, int]] = [
        ("ECDSA P-256 verification", figure(log, "Ecdsa(Owner):")),
        ("RSA-3072 verification", figure(log, "Rsa:")),
        ("The 64 KiB boot", shipped),
        ("The same on the first release's ROM", first),
        ("The difference", shipped - first),
    ]
    publish(bench, "totals", table(["Work", "Cycles"], totals))


def size(bench: Bench) -> None:
    log = test_log("//tests/binary:shipped_test", "*")
    rows: list[tuple[str, int]] = [
        ("Bytes of ROM", figure(log, "ROM:")),
        ("Bytes of stack", figure(log, "stack: at most")),
        ("Open calls", figure(log, "calls: at most")),
    ]
    publish(bench, "size", table(["With every algorithm", "At most"], rows))


def area(bench: Bench) -> None:
    areas, times = output_of("./dev", "run", "//hw:asic").split("\n\n")
    rewrite(PAGE, "area", areas.splitlines())
    publish(bench, "times", times.splitlines())


def machine() -> str:
    about = Path("/proc/cpuinfo").read_text()
    model, family, number = (
        re.findall(rf"^{field}\s*: (.*)", about, re.MULTILINE)[0]
        for field in ("model name", "cpu family", "model")
    )
    return f"On {os.cpu_count()} cores of an {model} (family {family}, model {number})."


def host(bench: Bench) -> None:
    commands: dict[str, tuple[str | Path, ...]] = {
        "tools": ("tools/signer/benchmark.py", bench.cairn, bench.cairn_sim),
        "peers": ("./dev", "exec", "tools/slh_dsa/bench/run.sh"),
    }
    for name, command in commands.items():
        publish(bench, name, [*bench.kept(*command).strip().splitlines(), "", machine()])
