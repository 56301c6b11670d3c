#!/usr/bin/env bash
# Packs what goes in PREFIX/share/cairn, the same bytes every time: ARCHIVE SVD FILE...
set -euo pipefail

archive=$1
svd=$2
shift 2
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

put() { install -D -m 644 "$1" "$root/$2"; }

put "$svd" sdk/cairn.svd
objects=()
for file in "$@"; do
  case $file in
    *.o) objects+=("$file") ;;
    sdk/template/gitignore) put "$file" template/.gitignore ;;
    sdk/template/*) put "$file" "${file#sdk/}" ;;
    sdk/*) put "$file" "$file" ;;
    manifests/*) put "$file" "$file" ;;
    rom/*.ld) put "$file" "sdk/lib/${file##*/}" ;;
    rom/*.S) put "$file" "sdk/src/${file##*/}" ;;
    rom/base/freestanding/*) ;;
    rom/*.h) put "$file" "sdk/include/$file" ;;
  esac
done
riscv64-unknown-elf-ar qcsD "$root/sdk/lib/libcairn_second_stage.a" "${objects[@]}"
tar --create --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
  --directory "$root" --file "$archive" manifests sdk template
