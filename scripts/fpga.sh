#!/usr/bin/env bash
# Runs a module of the package `fpga` with the pinned interpreter.
PYTHONPATH=scripts exec python3 -B -m "$@"
