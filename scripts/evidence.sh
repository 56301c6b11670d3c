#!/usr/bin/env bash
# Runs the package `evidence` with the pinned interpreter.
PYTHONPATH=scripts exec python3 -B -m evidence "$@"
