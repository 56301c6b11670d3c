#!/usr/bin/env bash
# Boots an example's signed image on the RTL: CAIRN_SIM IMAGE DEVICE.
set -euo pipefail
"$1" boot "$2" --device "$3" | tee "$TEST_TMPDIR/log"
grep -q "reported success" "$TEST_TMPDIR/log"
