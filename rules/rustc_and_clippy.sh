#!/usr/bin/env bash
# Cargo's wrapper for the workspace's own crates: compiles one, and then lints it against the same
# dependencies. `cargo clippy` would go through every dependency a second time.
set -euo pipefail
"$@"
[[ " $* " == *" --emit="* ]] || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
arguments=()
while (($#)); do
  case $1 in
  --out-dir) shift ;;
  --emit=* | --json=*) ;;
  *) arguments+=("$1") ;;
  esac
  shift
done
clippy-driver "${arguments[@]}" --emit=metadata --out-dir "$scratch" --cap-lints=warn
