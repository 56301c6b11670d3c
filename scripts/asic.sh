#!/usr/bin/env bash
# Runs the package `asic` with the pinned interpreter.
PYTHONPATH=scripts exec python3 -B -m asic "$@"
