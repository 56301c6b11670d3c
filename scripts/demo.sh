#!/usr/bin/env bash
# Signs the example firmware, boots it on Ibex, and shows a tampered copy refused.
# Bazel gives the arguments: CAIRN CAIRN_SIM FIRMWARE.
set -euo pipefail

greeting="Hello from signed firmware!"
manifest_bytes=1024

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
ln -s "$PWD/$1" "$PWD/$2" "$work/bin"
cp "$3" "$work/hello.elf"
PATH=$work/bin:$PATH
cd "$work"

step() { printf '\n# %s\n' "$*"; }
fail() {
  echo "demo: $*" >&2
  exit 1
}

# expect STATUS COMMAND...: shows the command and runs it. Its output is also kept in last.log.
expect() {
  local expected=$1 status=0
  shift
  echo "\$ $*"
  "$@" 2>&1 | tee last.log || status=$?
  ((status == expected)) || fail "expected exit status $expected, not $status"
}

step "Make one classical key and one post-quantum key."
expect 0 cairn keygen ecdsa-p256 -o ecdsa.pem
expect 0 cairn keygen slh-dsa-sha2-128s -o slh.pem

step "Describe a device that trusts them."
cat >device.hjson <<'END'
{
  life_cycle: "prod"
  keys: [
    { file: "ecdsa.pub.pem" }
    { file: "slh.pub.pem" }
  ]
}
END
expect 0 cat device.hjson

step "Sign the firmware with both, and ask the ROM's code whether that device will take it."
expect 0 cairn sign hello.elf -k ecdsa.pem -k slh.pem -o hello.img
expect 0 cairn verify hello.img --device device.hjson

step "Boot it on the RTL."
expect 0 cairn-sim boot hello.img --device device.hjson
grep -qF "$greeting" last.log || fail "the firmware did not print its greeting"

step "Flip one bit of the firmware, and boot that."
cp hello.img tampered.img
byte=$(od -A n -t u1 -j "$manifest_bytes" -N 1 hello.img)
printf '%b' "$(printf '\\x%02x' $((byte ^ 1)))" |
  dd of=tampered.img bs=1 seek="$manifest_bytes" conv=notrunc status=none
expect 1 cmp -b hello.img tampered.img
expect 1 cairn-sim boot tampered.img --device device.hjson
! grep -qF "$greeting" last.log || fail "the tampered firmware ran"

step "The signed image booted, and the ROM refused the tampered one."
