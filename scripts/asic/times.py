"""Microseconds for each verification: the cycles of docs/performance.md at a measured clock."""

from pathlib import Path

from evidence.pages import cell, microseconds, table, titles

from asic.blocks import BLOCKS
from asic.measure import Measurement

PAGE = Path("docs/performance.md")
SOCS = ("soc-sha256", "soc")
WORK = ("ECDSA P-256 verification", "RSA-3072 verification", "The 64 KiB boot")


def times(measured: dict[str, Measurement]) -> list[str]:
    socs = [name for name in SOCS if name in measured]
    cycles = {work: cell(PAGE, "totals", work, "Cycles") for work in WORK}
    cycles |= {name: cell(PAGE, "sets", name, "Mean") for name in titles(PAGE, "sets")}

    def time(work: str, soc: str) -> str:
        if soc == "soc-sha256" and not (work in WORK or work.startswith("SHA2-128")):
            return ""
        return microseconds(cycles[work], measured[soc].period_ns)

    rows = [[work, *(time(work, soc) for soc in socs)] for work in cycles]
    return table(["Microseconds", *(BLOCKS[soc].title for soc in socs)], rows) if socs else []
