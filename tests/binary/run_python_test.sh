#!/usr/bin/env bash
# Runs the unit tests of one file under tests/. --test_filter=TEXT selects some by name.
set -euo pipefail
module=${1#tests/}
module=${module%.py}
PYTHONPATH=tests:scripts exec python3 -B -u -m unittest -v -k "${TESTBRIDGE_TEST_ONLY:-*}" "${module//\//.}"
