#!/usr/bin/env bash
# Fails when a committed file differs from what its generator gives: GENERATED COMMITTED UPDATER.
set -euo pipefail

if ! diff -u "$2" "$1"; then
  echo "$2 is stale. To rewrite it: ./dev run $3"
  exit 1
fi
