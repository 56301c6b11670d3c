#!/usr/bin/env bash
# Fails when an area report is over a limit: REPORT MAX_GATE_EQUIVALENTS MAX_PATH.
set -euo pipefail

report=$1
cat "$report"

check() {
  local value
  value=$(sed -n "s/^$1 //p" "$report")
  if ! [ "$value" -le "$2" ]; then
    echo "$1 is $value, over the limit of $2"
    exit 1
  fi
}

check gate_equivalents "$2"
check longest_path "$3"
