#!/usr/bin/env bash
# Runs evidence.py with the pinned interpreter.
exec python3 scripts/evidence.py "$@"
