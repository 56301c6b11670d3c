#!/usr/bin/env bash
# Synthesises a module to NAND, NOR and NOT gates and prints its size:
#   [--quick] TOP SLANG_ARGUMENT...
set -euo pipefail

first_pass='' mapping=''
if [[ $1 == --quick ]]; then
  # Without ABC's SAT passes, the bignum engine takes 3 minutes instead of over 45.
  first_pass=-noabc mapping='-script +strash;dc2;&get,-n;&nf;&put'
  shift
fi
top=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# `stat` prices only the plain flip-flop, so every other kind becomes that one and some gates.
yosys -q -p "
  read_slang --single-unit --top $top $*
  synth -flatten -top $top $first_pass
  async2sync
  dfflegalize -cell \$_DFF_P_ 01
  abc -g cmos2 $mapping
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
