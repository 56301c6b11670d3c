#!/usr/bin/env bash
# Synthesises a module to NAND, NOR and NOT gates and prints its size: TOP SLANG_ARGUMENT...
set -euo pipefail

top=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# `stat` prices only the plain flip-flop, so every other kind becomes that one and some gates.
yosys -q -p "
  read_slang --top $top $*
  synth -flatten -top $top
  async2sync
  dfflegalize -cell \$_DFF_P_ 01
  abc -g cmos2
  opt_clean
  tee -q -o $work/stat stat -tech cmos
  tee -q -o $work/path ltp -noff" >&2

# A count that ends in "+" leaves out cells of unknown size, and does not match.
transistors=$(sed -n 's/.*Estimated number of transistors: *\([0-9]*\)$/\1/p' "$work/stat")
path=$(sed -n 's/^Longest topological path in .*(length=\([0-9]*\)):$/\1/p' "$work/path")
if [[ -z $transistors || -z $path ]]; then
  cat "$work/stat" >&2
  echo "$top: Yosys gave no complete count" >&2
  exit 1
fi

gates=$((transistors / 4))
echo "top $top"
echo "kge $((gates / 1000)).$((gates % 1000 / 100))"
echo "gate_equivalents $gates"
echo "longest_path $path"
