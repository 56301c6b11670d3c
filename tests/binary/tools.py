"""Runs outside programs."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

# Only against a hang. Like any failure of a tool, reaching it is an error and never a result.
TIMEOUT_SECONDS = 240


def run(
    *command: str | Path, folder: Path | None = None, env: Mapping[str, str] | None = None
) -> str:
    result = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=TIMEOUT_SECONDS
    )
    if result.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def binutil(name: str, *arguments: str | Path) -> str:
    return run(f"riscv64-unknown-elf-{name}", *arguments)
