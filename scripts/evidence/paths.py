"""Paths on a command line. Bazel runs a program in a folder of its own, not the user's."""

import os
from pathlib import Path


def users_path(typed: str | Path) -> Path:
    return Path(os.environ.get("CAIRN_USER_DIRECTORY", ""), typed)
