#!/usr/bin/env bash
# Installs the tools and uses them with nothing else in reach: INSTALL SDK CAIRN CAIRN_SIM
# CAIRN_FAULT FIRMWARE ARCHIVE.
set -euo pipefail

install=("$1" "$2" "$3" "$4" "$5" --)
export CAIRN_USER_DIRECTORY=$TEST_TMPDIR
bin="$TEST_TMPDIR/my prefix/bin"

fail() {
  echo "$*"
  exit 1
}

refuses() {
  local status=0
  "${install[@]}" "$@" || status=$?
  ((status == 2)) || fail "install with '$*' gave status $status, not 2"
}

touch "$TEST_TMPDIR/file"
refuses
refuses ""
refuses --prefix=x
refuses one two
refuses file

# The second time, over the first.
"${install[@]}" "my prefix"
"${install[@]}" "$TEST_TMPDIR/my prefix"

# The rest uses the archive's copy, which must be the same.
tar --extract --file "$7" --directory "$TEST_TMPDIR"
diff --recursive "$TEST_TMPDIR/my prefix" "$TEST_TMPDIR/cairn"
bin=$TEST_TMPDIR/cairn/bin
grep -q 'domain' "$bin/../share/man/man1/cairn-blob-sign.1" || fail "a manual page is missing"
source_it=". '$bin/../share/bash-completion/completions/cairn'"
bash -c "$source_it; COMP_WORDS=(cairn pre) COMP_CWORD=1; _cairn cairn pre cairn; echo \$COMPREPLY" |
  grep -qx prepare || fail "bash does not complete a command"

for program in "$bin"/cairn{,-sim,-fault}; do
  [[ -f $program && ! -L $program ]] || fail "$program is not a file of its own"
  dynamic=$(readelf --dynamic "$program")
  ! grep -E 'RPATH|RUNPATH' <<<"$dynamic" || fail "$program has a library search path"
  ! grep NEEDED <<<"$dynamic" | grep -E -v '\[(lib(c|m|gcc_s|stdc\+\+)|ld-linux-x86-64)\.so' ||
    fail "$program needs a library that a bare system lacks"
done

mkdir "$TEST_TMPDIR/empty"
cp "$6" "$TEST_TMPDIR/empty/hello.elf"
cd "$TEST_TMPDIR/empty"
run() { env -i PATH="$bin" "$@"; }

run cairn keygen ecdsa-p256 -o ecdsa.pem
run cairn keygen slh-dsa-sha2-128s -o slh.pem
echo '{"keys": [{"file": "ecdsa.pub.pem"}, {"file": "slh.pub.pem"}]}' >device.json
run cairn sign hello.elf -k ecdsa.pem -k slh.pem -o hello.img
for command in cairn:verify cairn-sim:boot; do
  run "${command%:*}" "${command#*:}" hello.img --device device.json --json | tee result.json
  grep -E -q '"booted": ?true' result.json || fail "$command did not boot the image"
done

run cairn blob sign hello.elf -k slh.pem -o hello.sig
run cairn-sim sigverify hello.elf -k slh.pub.pem -s hello.sig

echo '{"device": "device.json", "slot_a": "hello.img", "acceptable": ["hello.img"]}' >own.json
run cairn-fault run --scenario own.json --model skip --sample 100 -o campaign
run cairn-fault replay campaign 0:20:skip
