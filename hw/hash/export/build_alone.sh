#!/usr/bin/env bash
# Builds the export with nothing else of Cairn's, and runs its driver on its RTL: ARCHIVE C SHIM
set -euo pipefail

tar --extract --file "$1" --directory "$TEST_TMPDIR"
cp "$2" "$3" "$TEST_TMPDIR/cairn-hash-engine"
cd "$TEST_TMPDIR/cairn-hash-engine"

design=(--quiet --no-timing --top-module hash_engine rtl/peakrdl.vlt -F rtl/files.f)
for cores in 001 011 101 111; do
  verilator --lint-only -Wall "${design[@]}" "-GCores=3'b$cores"
done
peakrdl dump hash.rdl | grep CHECKSUM

driver=(-std=gnu11 -O1 -Wall -Wextra -Werror -Idriver -DCAIRN_HASH_BASE=0x50000000 -c driver/rom/drivers/*.c)
riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 -ffreestanding \
  -isystem driver/rom/base/freestanding "${driver[@]}"
gcc -DCAIRN_HOST "${driver[@]}" other_chip.c

verilator --cc --exe --build "${design[@]}" "-GCores=3'b001" -o other_chip \
  -MAKEFLAGS "CXX=g++ LINK=g++ AR=ar OPT_FAST=-O0 OPT_GLOBAL=-O0" "$PWD"/{shim.cc,*.o} >/dev/null
obj_dir/other_chip || { echo "check $? of other_chip.c failed" && exit 1; }
