#!/usr/bin/env bash
# Copies the programs to PREFIX/bin. Bazel gives the arguments up to `--`: PROGRAM... -- PREFIX.
set -euo pipefail

programs=()
while [[ $1 != -- ]]; do
  programs+=("$PWD/$1")
  shift
done
shift

if [[ $# != 1 || -z $1 || $1 == -* ]]; then
  echo "usage: ./dev run //:install -- PREFIX" >&2
  exit 2
fi

cd "$CAIRN_USER_DIRECTORY"
bin=$(realpath -m -s -- "$1/bin")
install -D -m 755 -t "$bin" -- "${programs[@]}" || exit 2
for program in "${programs[@]}"; do
  echo "installed $bin/${program##*/}"
done
