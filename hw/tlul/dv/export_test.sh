#!/usr/bin/env bash
# Builds both exports with FuseSoC, OpenTitan's cores and nothing else of Cairn's:
#   HASH_ARCHIVE BIGNUM_ARCHIVE GENERIC_PRIMITIVE...
set -euo pipefail

tar --extract --file "$1" --directory "$TEST_TMPDIR"
tar --extract --file "$2" --directory "$TEST_TMPDIR"
mkdir "$TEST_TMPDIR/opentitan"
cp "${@:3}" "$TEST_TMPDIR/opentitan"
cd "$TEST_TMPDIR"
export HOME=$TEST_TMPDIR

# FuseSoC reads only one of two cores with the same name, so they must not differ.
for file in cairn-hash-engine/{{base,assertions,tlul_shell}.core,{rtl,dv,tlul}/cairn_*}; do
  cmp "$file" "${file/hash/bignum}"
done

hw=$(python3 -c 'import pythondata_misc_opentitan as it; print(it.data_location)')/hw
take() {
  mkdir "opentitan/${1##*/}"
  ln -s "$hw/$1"/{rtl,lint} "opentitan/${1##*/}"
  for name in "${@:2}"; do cp "$hw/$1/$name.core" "opentitan/${1##*/}"; done
}
take ip/tlul common headers trans_intg
take ip/prim prim_{alert,assert,diff_decode,fifo,secded}
take top_earlgrey top_pkg

# The rest are not used, or need the generators of lowRISC's fork of FuseSoC.
stand_in() {
  printf 'CAPI=2:\nname: "%s"\nfilesets: {all: {file_type: %s, files: [%s]}}\n%s\n' "$@" \
    'targets: {default: {filesets: [all]}}' >"opentitan/${1##*:}.core"
}
printf '%s\n' '`verilator_config' 'lint_off -file "*lowrisc_*"' >opentitan/all.vlt
stand_in lowrisc:lint:common vlt all.vlt
stand_in lowrisc:dv:pins_if user all.vlt
stand_in lowrisc:prim:buf systemVerilogSource prim_buf.sv
stand_in lowrisc:prim:flop_2sync systemVerilogSource prim_flop.sv,prim_flop_2sync.sv

for engine in hash bignum; do
  archive=cairn-$engine-engine
  fusesoc --cores-root "$archive" --cores-root opentitan run --target lint "cairn:ip:${engine}_tlul"
  fusesoc --cores-root "$archive" run --setup --target syn --tool vivado "cairn:ip:${engine}_engine"
  grep engine.sdc "build/cairn_ip_${engine}_engine_0"/syn-vivado/*.tcl
  gcc -std=gnu11 -Wall -Werror -fsyntax-only "$archive"/driver/{,rom/drivers/regs/}*.h
done
