"""The README's figures, copied from the tables of docs/performance.md."""

from functools import partial
from pathlib import Path

from evidence import measurements, signing
from evidence.pages import cell, microseconds, rewrite, row

SMALL_SOC, WHOLE_SOC = "SoC: no lockstep, SHA-256", "SoC: lockstep, all three cores"
BOOT, ECDSA, RSA = "The 64 KiB boot", "ECDSA P-256 verification", "RSA-3072 verification"

of = partial(cell, measurements.PAGE)


def peer(name: str, cycles: str, design: str | None) -> str:
    """With the time at the period of that design, if it has one."""
    if design is None:
        return f"{name}: {cycles} cycles"
    period = float(of("peer_area", design, "Period, ns"))
    return f"{name}: {cycles} cycles, {microseconds(cycles, period)} µs"


def times() -> list[str]:
    def work(title: str, name: str, peers: str = "") -> str:
        return row(title, of("totals", name, "Cycles"), of("times", name, SMALL_SOC), peers)

    def verification(name: str, soc: str, design: str | None) -> str:
        sloth = of("sets", name, "SLotH")
        figures = of("sets", name, "Mean"), of("times", name, soc)
        peers = sloth and peer("SLotH", sloth, design)
        return row(f"SLH-DSA-{name} verification, mean", *figures, peers)

    def masked_signing(name: str) -> str:
        ours, theirs = (
            [cell(signing.PAGE, table, name, column) for table in ("cycles", "times")]
            for column in ("Masked", "SLotH, masked")
        )
        title = f"SLH-DSA-{name} signing on the chip: masked, computed once"
        return row(title, *ours, "SLotH: {} cycles, {} µs".format(*theirs))

    return [
        "| | Cycles | µs | Peer |",
        "|---|--:|--:|---|",
        work("Reset to entry: 64 KiB, ECDSA and pre-hashed SLH-DSA", BOOT),
        verification("SHA2-128s", SMALL_SOC, "SLotH: CPU and SHA-256"),
        verification("SHAKE-128s", WHOLE_SOC, None),
        verification("SHAKE-128s-q20", WHOLE_SOC, None),
        work(ECDSA, ECDSA, peer("OpenTitan's OTBN", "420,220", "OTBN's core")),
        work(RSA, RSA, peer("OpenTitan's OTBN", "282,128", "OTBN's core")),
        masked_signing("SHAKE-128f"),
    ]


def areas() -> list[str]:
    def figures(name: str, title: str) -> list[str]:
        return [of(name, title, column) for column in ("kGE", "Period, ns")]

    def design(title: str, other: str | None = None) -> str:
        theirs = "{}, {} kGE, {} ns".format(other, *figures("peer_area", other)) if other else ""
        return row(title, *figures("area", title), theirs)

    return [
        "| Without memories | kGE | ns | Peer |",
        "|---|--:|--:|---|",
        design(SMALL_SOC, "SLotH: CPU and SHA-256"),
        design(WHOLE_SOC),
        design("Hash engine: SHA-256", "SLotH: SHA-256 unit"),
        design("Bignum engine", "OTBN's core"),
        design("Signing engine: masked Keccak"),
    ]


def update() -> None:
    rom, signing = of("size", "Bytes of ROM", "At most"), of("peers", "SHA2-128s", "Sign, ms")
    rest = (
        f"The ROM is {rom} bytes with every algorithm. Signing with SHA2-128s takes {signing} ms"
        " on one core, with `--no-recompute`."
    )
    rewrite(Path("README.md"), "figures", [*times(), "", *areas(), "", rest])
