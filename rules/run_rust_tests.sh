#!/usr/bin/env bash
# Runs every test program of a package from that package's folder: PROGRAMS FOLDER [ARGUMENT...].
set -euo pipefail

programs=$PWD/$1
mkdir -p "$2"
cd "$2"
shift 2
export TMPDIR=$TEST_TMPDIR

# Passing tests keep their output, where a skipped one says so.
status=0
for program in "$programs"/*.test; do
  echo "== ${program##*/}"
  "$program" --show-output "$@" ${TESTBRIDGE_TEST_ONLY:+"$TESTBRIDGE_TEST_ONLY"} || status=1
done
exit "$status"
