#!/usr/bin/env bash
# Checks a device's answer, and prints the digests that it vouches for: PUB CHALLENGE ANSWER
# The key is the one that was enrolled. The one in the answer proves nothing, and is not read.
set -euo pipefail

if (($# != 3)) || ((${#2} != 64)); then
  echo "usage: verify.sh PUB CHALLENGE ANSWER, with a challenge of 64 characters" >&2
  exit 2
fi
key=$1 challenge=$2 answer=$3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

block() {
  tr -d '\r' <"$answer" | sed -n "/^-----BEGIN $1-----/,/^-----END $1-----/{/^-----/!p}" |
    base64 -d >"$folder/$2" && [[ -s $folder/$2 ]] && return
  echo "error: $answer has no whole $1 block" >&2
  exit 2
}

block "BOOT RECORDS" records
block SIGNATURE signature
{ printf %s "$challenge" && cat "$folder/records"; } >"$folder/statement"
cairn blob verify "$folder/statement" --key "$key" --signature "$folder/signature" \
  --context "cairn attestation 1" >/dev/null

digest() { od -An -v -j "$1" -N 32 -tx1 "$folder/records" | tr -d ' \n'; }
echo "The answer is this device's, and is to this challenge."
echo "first stage:  $(digest 32)"
echo "second stage: $(digest 96)"
