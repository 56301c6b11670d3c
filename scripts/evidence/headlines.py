"""The README's figures, copied from the tables of docs/performance.md."""

from functools import partial
from pathlib import Path

from evidence import measurements
from evidence.pages import cell, rewrite, row


def update() -> None:
    of = partial(cell, measurements.PAGE)

    def cycles(work: str) -> str:
        return f"{of('totals', work, 'Cycles')} cycles"

    def verification(name: str) -> str:
        published = of("sets", name, "SLotH")
        mean = f"{of('sets', name, 'Mean')} cycles"
        return row(f"SLH-DSA-{name} verification, mean", mean, published and f"SLotH: {published}")

    def kge(design: str) -> str:
        return f"{int(of('area', design, 'Gate equivalents').replace(',', '')) / 1000:.1f}"

    ecdsa, rsa = "ECDSA P-256 verification", "RSA-3072 verification"
    engines = f"{kge('Hash: SHA-256')}; {kge('Hash: all three')} kGE"
    signing = f"{of('peers', 'SHA2-128s', 'Sign, ms')} ms"
    lines = [
        "| | Cairn | Published |",
        "|---|--:|---|",
        row("Reset to entry: 64 KiB, ECDSA and pre-hashed SLH-DSA", cycles("The 64 KiB boot"), ""),
        *map(verification, ("SHA2-128s", "SHAKE-128s", "SHAKE-128s-q20")),
        row(ecdsa, cycles(ecdsa), "OpenTitan's OTBN: 420,220"),
        row(rsa, cycles(rsa), "OpenTitan's OTBN: 282,128"),
        row("ROM, with every algorithm", f"{of('size', 'Bytes of ROM', 'At most')} bytes", ""),
        row("Hash engine: SHA-256 alone; with SHA-512 and Keccak", engines, ""),
        row("Signing with SHA2-128s on one core, `--no-recompute`", signing, ""),
    ]
    rewrite(Path("README.md"), "figures", lines)
