#!/usr/bin/env bash
# Fails when the checkout holds a SystemVerilog or C++ source that is not among the arguments.
set -euo pipefail
source rules/checkout.sh
cd "$checkout"

missed=$(rules/list_files.sh | sed -E -n '/\.(sv|cc|cpp)$/p' |
  LC_ALL=C comm -23 - <(printf '%s\n' "$@" | LC_ALL=C sort))
if [[ -n $missed ]]; then
  echo "$missed"
  echo "Neither Verilator nor clang-tidy checks these. Add their design to //:lint_coverage_test."
  exit 1
fi
