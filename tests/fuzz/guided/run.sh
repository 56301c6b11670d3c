#!/usr/bin/env bash
# Fuzzes one target, guided by coverage: run.sh TARGET [LIBFUZZER_FLAG...] [FAILING_INPUT...]
set -euo pipefail

top=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
folder=$(realpath -m "${CARGO_TARGET_DIR:-$top/target}/fuzz")
export CAIRN_FUZZ_TARGET=${1-}

flags=()
inputs=()
for argument in "${@:2}"; do
  if [[ $argument == -* ]]; then
    flags+=("$argument")
  else
    inputs+=("$(realpath -e -- "$argument")")
  fi
done
((${#inputs[@]})) || inputs=("corpus/$CAIRN_FUZZ_TARGET")

# Naming the platform keeps these flags from the build scripts, which have no libFuzzer to call.
platform=x86_64-unknown-linux-gnu
export RUSTFLAGS=-Cpasses=sancov-module
for option in level=3 inline-8bit-counters pc-table; do
  RUSTFLAGS+=" -Cllvm-args=-sanitizer-coverage-$option"
done
cargo build --locked --release --manifest-path "$top/tests/fuzz/guided/Cargo.toml" \
  --target "$platform" --target-dir "$folder" --features libfuzzer

cd "$folder"
exec "$platform/release/cairn-fuzz-guided" -timeout=10 -max_len=65536 \
  -artifact_prefix="$folder/$CAIRN_FUZZ_TARGET-" "${flags[@]}" "${inputs[@]}"
