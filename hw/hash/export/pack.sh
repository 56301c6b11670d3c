#!/usr/bin/env bash
# Packs the hash engine for another chip, the same bytes every time: ARCHIVE FILE...
# The SystemVerilog files must be in the order in which a tool reads them.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/cairn-hash-engine

for file in "${@:2}"; do
  case $file in
  *.md) place=README.md ;;
  *.rdl) place=${file##*/} ;;
  *.sv | *.vlt) place=rtl/${file##*/} ;;
  *) place=driver/$file ;;
  esac
  install -D -m 644 "$file" "$top/$place"
  [[ $file != *.sv ]] || echo "${file##*/}" >>"$top/rtl/files.f"
done

tar --create --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=go=rX \
  --directory "$work" cairn-hash-engine | gzip --no-name >"$1"
