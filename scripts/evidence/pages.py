"""The marked places in the docs, and the Markdown tables that go there."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path


def row(*cells: str | int) -> str:
    return f"| {' | '.join(f'{cell:,}' if isinstance(cell, int) else cell for cell in cells)} |"


def table(heading: Sequence[str], rows: Iterable[Sequence[str | int]]) -> list[str]:
    return [row(*heading), "|---|" + "--:|" * (len(heading) - 1), *(row(*each) for each in rows)]


def microseconds(cycles: str, period_ns: float) -> str:
    """For a cell that holds cycles."""
    return f"{int(cycles.replace(',', '')) * period_ns / 1000:,.0f}"


def _place(page: Path, name: str) -> re.Match[str]:
    pattern = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    return re.search(pattern, page.read_text(), re.DOTALL) or sys.exit(
        f"{page} has no place marked for {name}"
    )


def rewrite(page: Path, name: str, lines: list[str]) -> None:
    place = _place(page, name)
    text = place.string[: place.start()] + "\n".join(lines) + "\n" + place.string[place.end() :]
    # A stop at any moment leaves a whole page.
    staged = page.with_suffix(".new")
    staged.write_text(text)
    staged.replace(page)


def _rows(page: Path, name: str) -> list[list[str]]:
    lines = [line for line in _place(page, name)[0].splitlines() if line.startswith("|")]
    return [[text.strip() for text in line.split("|")[1:-1]] for line in lines]


def titles(page: Path, name: str) -> list[str]:
    """The first cell of each row under the heading and its rule."""
    return [each[0] for each in _rows(page, name)[2:]]


def cell(page: Path, name: str, title: str, column: str) -> str:
    """From the first row with this title, under the first heading with this name."""
    heading, *rows = _rows(page, name)
    return next(each for each in rows if each[0] == title)[heading.index(column)]
