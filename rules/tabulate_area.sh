#!/usr/bin/env bash
# Prints a row for each design, and fails if one is over a limit:
#   (TITLE MAX_KGE|none MAX_PATH|none GATE_REPORT LUT_REPORT)...
set -euo pipefail

row() { printf '| %-32s | %16s | %6s | %12s | %5s | %6s | %10s | %s |\n' "$@"; }
figure() { sed -n "s/^$1 //p" "${reports[@]}"; }

status=0
check() {
  [[ $2 == none ]] || (($1 <= $2)) || { echo "$title: $1 is over the limit of $2" >&2 && status=1; }
}

row Design "Gate equivalents" Limit "Longest path" Limit LUTs Flip-flops "Other FPGA cells"
echo '|---|--:|--:|--:|--:|--:|--:|---|'
while (($#)); do
  title=$1 max_gates=$2 max_path=$3 reports=("$4" "$5")
  shift 5
  [[ $max_gates == none ]] || max_gates=$((1000 * max_gates))
  row "$title" "$(figure gate_equivalents)" "${max_gates#none}" "$(figure longest_path)" \
    "${max_path#none}" "$(figure luts)" "$(figure flip_flops)" "$(figure other_cells)"
  check "$(figure gate_equivalents)" "$max_gates"
  check "$(figure longest_path)" "$max_path"
done
exit "$status"
