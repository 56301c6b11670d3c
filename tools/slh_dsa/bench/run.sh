#!/usr/bin/env bash
# Fetches the peers and runs the benchmark, under `./dev exec`.
#   run.sh [WORD...]       times the sets that have a word in their name
#   run.sh check [SET...]  has PyCryptodome verify the stored signatures, and make these again
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

work=${CAIRN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cairn}/peers
export PEER_PYTHON=$work/python/bin/python
[[ -x $PEER_PYTHON ]] || python3 -m venv "$work/python"
"$PEER_PYTHON" -m pip install --quiet --disable-pip-version-check pycryptodome==4.8.0

if [[ ${1-} == check ]]; then
  exec "$PEER_PYTHON" pycryptodome.py "$@"
fi
exec cargo run --quiet --locked --release --target-dir "$work/target" -- "$@"
