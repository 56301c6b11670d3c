"""Runs cairn-fault."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def program() -> Path:
    return Path(os.environ["CAIRN_FAULT"]).resolve()


def cairn_fault(*arguments: str | Path) -> Json:
    """Finding a bypass is a result. Any other failure is an error."""
    result = subprocess.run(
        [program(), "--json", *arguments], capture_output=True, text=True, check=False
    )
    if result.returncode not in (0, 1):
        raise RuntimeError(f"cairn-fault {arguments} failed:\n{result.stderr}")
    report: Json = json.loads(result.stdout)
    return report


def first_bypass(results: Json) -> str:
    return str(next(b["example"] for part in results["parts"] for b in part["bypasses"]))
