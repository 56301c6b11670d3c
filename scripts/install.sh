#!/usr/bin/env bash
# Copies the programs to PREFIX/bin, and their manuals, their completions and the SDK to PREFIX/share.
# Bazel gives the arguments up to `--`: SDK PROGRAM... -- PREFIX.
set -euo pipefail

sdk=$PWD/$1
shift
programs=()
while [[ $1 != -- ]]; do
  programs+=("$PWD/$1")
  shift
done
shift

if [[ $# != 1 || -z $1 || $1 == -* ]]; then
  echo "usage: ./dev run //:install -- PREFIX" >&2
  exit 2
fi

cd "$CAIRN_USER_DIRECTORY"
bin=$(realpath -m -s -- "$1/bin")
share=${bin%/bin}/share
install -D -m 755 -t "$bin" -- "${programs[@]}" || exit 2
for program in "${programs[@]}"; do
  name=${program##*/}
  "$program" man -o "$share/man/man1" >/dev/null
  for file in "bash-completion/completions/$name" "zsh/site-functions/_$name" \
    "fish/vendor_completions.d/$name.fish"; do
    "$program" completions "${file%%[-/]*}" | install -D -m 644 /dev/stdin "$share/$file"
  done
  echo "installed $bin/$name"
done
mkdir -p "$share/cairn"
# With today's date, so that Make builds a user's firmware again.
tar --extract --touch --no-same-owner --file "$sdk" --directory "$share/cairn"
echo "installed $share/cairn"
