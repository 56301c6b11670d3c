#!/usr/bin/env bash
# Synthesises a module for a Xilinx 7-series FPGA and prints what it takes: TOP SLANG_ARGUMENT...
set -euo pipefail

top=$1
shift
stat=$(mktemp)
trap 'rm -f "$stat"' EXIT

yosys -q -p "read_slang --top $top $*; synth_xilinx -flatten -top $top; tee -q -o $stat stat" >&2

awk '
  $2 ~ /^LUT[1-6]$/ { luts += $1 }
  $2 ~ /^FD[CPRS]E$/ { flip_flops += $1 }
  $2 ~ /^(DSP|RAM|SRL)/ { others = others separator $1 " " $2; separator = ", " }
  END {
    if (!luts) exit 1
    print "luts", luts
    print "flip_flops", flip_flops
    print "other_cells", others
  }' "$stat"
