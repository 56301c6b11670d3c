#!/usr/bin/env bash
# Lists the source files under the given paths (default: all), committed or not, one a line.
set -euo pipefail

find "${@:-.}" \( -name .git -o -path ./target -o -name __pycache__ \) -prune -o -type f -print |
  sed 's|^\./||' | LC_ALL=C sort
