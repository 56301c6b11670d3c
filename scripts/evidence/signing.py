"""The signing build's tables: cycles, times, leakage and faults."""

import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evidence import measurements
from evidence.bench import Bench
from evidence.pages import cell, microseconds, rewrite, table, titles
from evidence.signer import (
    HASHES,
    MAX_CYCLES_A_HASH,
    MAX_MASKED_OVER_UNMASKED,
    SIZES,
    Command,
    Peer,
    cycles_in,
)

PAGE, ENGINE_PAGE = Path("docs/chip-signing.md"), Path("docs/sign-engine.md")
SOC = "SoC: the same, signing with masked Keccak"
ONCE, MASKED = "--no-recompute", "--masked"

# As published (Saarinen, CRYPTO 2024, tables 5 and 6): signing, then key generation, for each size.
SLOTH = {
    "SHA2": (
        (190_085_952, 9_127_150, 626_858_593, 23_726_217, 696_201_400, 50_240_516),
        (22_709_640, 358_494, 34_280_105, 541_583, 23_174_830, 1_454_706),
    ),
    "SHAKE": (
        (102_346_701, 4_903_978, 263_100_826, 10_596_236, 296_265_468, 23_660_226),
        (11_180_642, 176_552, 18_038_904, 284_238, 13_003_653, 815_609),
    ),
}
SLOTH_MASKED = (125_533_357, 5_958_477, 348_715_357, 13_789_144, 391_246_520, 30_395_303)


def runs_of(name: str) -> list[tuple[str, ...]]:
    runs: list[tuple[str, ...]] = [("sign", ONCE), ("keygen", ONCE)]
    if name.startswith("SHAKE"):
        runs += [(*run, MASKED) for run in runs]
    # Twice is twice as long to simulate, so the slow sets are left out.
    return [*runs, ("sign",)] if name.endswith("f") else runs


def cycles(bench: Bench) -> None:
    names = [f"{family}-{size}" for family in SLOTH for size in SIZES]
    peers = {name: Peer(name, bench.folder / "signing" / name) for name in names}
    jobs = [(name, *run) for name in names for run in runs_of(name)]

    def measure(job: tuple[str, ...]) -> int:
        name, *run = job
        report = bench.kept(bench.cairn_sim, *peers[name].arguments(*run))
        if not peers[name].agrees(*run):
            sys.exit(f"{' '.join(job)} differs from OpenSSL's")
        return cycles_in(report)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(Peer.prepare, peers.values()))
        jobs.sort(key=lambda job: (job[1] != "sign", -HASHES[job[0][-4:]]))
        found = dict(zip(jobs, pool.map(measure, jobs), strict=True))

    rows: list[list[str | int]] = []
    slow = []
    for name in names:
        family, size = name.split("-")
        index, once = SIZES.index(size), found[name, "sign", ONCE]
        masked, twice = found.get((name, "sign", ONCE, MASKED)), found.get((name, "sign"))
        signing, keygen = (figures[index] for figures in SLOTH[family])
        rows.append([name, once, f"{once / HASHES[size]:.1f}", signing])
        rows[-1] += [masked, SLOTH_MASKED[index]] if masked else ["", ""]
        rows[-1] += [twice or "", found[name, "keygen", ONCE], keygen]
        is_over = once > MAX_CYCLES_A_HASH[family] * HASHES[size]
        slow += [name] if is_over or (masked or 0) > MAX_MASKED_OVER_UNMASKED * once else []
    heading = ["Cycles", "Sign", "For each hash", "SLotH", "Masked", "SLotH, masked", "Twice"]
    rewrite(PAGE, "cycles", table([*heading, "Key", "SLotH, key"], rows))
    if slow:
        sys.exit(f"These sets are over their limit of cycles: {', '.join(slow)}")


def times() -> None:
    """From the tables of cycles and of clocks, whichever was measured last."""
    ours = float(cell(measurements.PAGE, "area", SOC, "Period, ns"))
    theirs = float(cell(measurements.PAGE, "peer_area", "SLotH: CPU and SHA-256", "Period, ns"))
    columns = {"Sign": ours, "SLotH": theirs, "Masked": ours, "SLotH, masked": theirs}
    columns |= {"Twice": ours, "Key": ours, "SLotH, key": theirs}

    def time(name: str, column: str) -> str:
        count = cell(PAGE, "cycles", name, column)
        return count and microseconds(count, columns[column])

    rows = [[name, *(time(name, it) for it in columns)] for name in titles(PAGE, "cycles")]
    rewrite(PAGE, "times", table(["Microseconds", *columns], rows))


def leakage(bench: Bench) -> None:
    many, few, fixed = "--traces=100000", "--traces=2000", "--fixed-pk-seed"
    tests: dict[str, tuple[str, ...]] = {
        "Masked": (many,),
        "Masked, with no randomness": (few, "--no-randomness"),
        "Unmasked": (few, "--unmasked"),
        "Masked, PK.seed fixed": (many, fixed),
        "Unmasked, PK.seed fixed": (few, "--unmasked", fixed),
    }
    rows: list[list[str | int]] = []
    for title, options in tests.items():
        folder = bench.folder / "leakage" / "".join(options).lstrip("-")
        command: Command = (bench.cairn_sim, "leakage", "--json", f"--output={folder}", *options)
        result = json.loads(bench.kept(*command, status=int(few in options)))
        figures = (f"{result[name]:.2f}" for name in ("max_t", "threshold"))
        rows.append([title, result["traces"], result["samples"], *figures])
        if title in ("Masked", "Unmasked"):
            plot = Path(f"docs/plots/leakage-{result['core']}.svg")
            plot.write_bytes((folder / "leakage.svg").read_bytes())
    rewrite(
        ENGINE_PAGE,
        "leakage",
        table(["Engine", "Traces", "Samples", "Largest t", "Threshold"], rows),
    )


def faults(_: Bench) -> None:
    log = measurements.test_log("//tools/sign_bench:campaigns_test", "faults::")
    outcomes = ("Unchanged", "Stopped", "Damaged", "WrongLayer", "Forged")
    rows: list[list[str | int]] = []
    for title, found in sorted(re.findall(r"^campaign: SLH-DSA-(.*): \{(.*)\}", log, re.MULTILINE)):
        counts = {name: int(count) for name, count in re.findall(r"(\w+): (\d+)", found)}
        rows.append([title.replace(", M", ", m").replace(", U", ", u"), sum(counts.values())])
        rows[-1] += [counts.get(outcome, 0) for outcome in outcomes]
    heading = ["Computed", "Faults", "Unchanged", "Stopped", "Damaged", "Wrong layer", "Forged"]
    rewrite(ENGINE_PAGE, "faults", table(heading, rows))
