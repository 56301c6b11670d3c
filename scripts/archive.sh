#!/usr/bin/env bash
# Packs what install.sh installs, the same bytes every time: ARCHIVE INSTALL SDK PROGRAM...
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
CAIRN_USER_DIRECTORY=$work "${@:2}" -- cairn >/dev/null
tar --create --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=go=rX \
  --directory "$work" cairn | gzip --no-name >"$1"
