#!/usr/bin/env bash
# Checks or formats the checkout's files, found by kind so that a new one cannot escape.
#   lint.sh check|format LANGUAGE|all [PATH...]
# shellcheck disable=SC2329  # The functions are called by computed name.
set -euo pipefail
source rules/checkout.sh
source rules/file_kinds.sh

mode=$1
languages=("$2")
[[ $2 != all ]] || languages=("${!files_of[@]}")
shift 2

paths=()
for path in "$@"; do
  paths+=("$(cd "$CAIRN_USER_DIRECTORY" && realpath -e --relative-to="$checkout" -- "$path")")
done
freertos=$PWD/../freertos/kernel
monocypher=$PWD/../monocypher/source
cd "$checkout"
generated='^(rom/drivers/regs/.*\.h|tools/rom_sys/src/generated\.rs|hw/soc/cairn_layout_pkg\.sv)$'
files=$(rules/list_files.sh "${paths[@]}" | sed -E "\#$generated#d")
status=0

# each PATTERN COMMAND...: runs the command on all the files whose path matches.
each() {
  local pattern=$1
  shift
  sed -E -n "\#$pattern#p" <<<"$files" | xargs -r -d '\n' "$@" || status=1
}

format_c() { each "${files_of[c]}" clang-format -i; }
check_c() {
  each "${files_of[c]}" clang-format --dry-run --Werror

  # conda's Clang has no freestanding headers of its own, so it borrows GCC's.
  local tidy=(clang-tidy --quiet {} -- -std=gnu11 -Wall -Wextra -I.) host_c='^(tools|rom/export)/.*\.c$'
  local sdk_c='^(sdk|examples/(attestation|freertos)|tests/sdk)/.*\.c$' riscv=(--target=riscv32-unknown-elf -march=rv32imc)
  riscv+=(-idirafter "$(riscv64-unknown-elf-gcc -print-file-name=include)")
  files=$(sed -E "\#$host_c|$sdk_c#d" <<<"$files") each '\.c$' -I {} "${tidy[@]}" "${riscv[@]}" \
    -ffreestanding -isystem rom/base/freestanding -isystem "$monocypher" -isystem "$monocypher/optional"
  each "$sdk_c" -I {} "${tidy[@]}" "${riscv[@]}" -Isdk/include -Iexamples/freertos \
    -isystem /usr/lib/picolibc/riscv64-unknown-elf/include \
    -isystem "$freertos/include" -isystem "$freertos/portable/GCC/RISC-V"
  each '^rom/(second_stage/.*|drivers/epmp)\.c$' -I {} "${tidy[@]}" "${riscv[@]}" -DCAIRN_SECOND_STAGE \
    -ffreestanding -isystem rom/base/freestanding
  each "$host_c" -I {} "${tidy[@]}" -DCAIRN_HOST -idirafter "$(gcc -print-file-name=include)"
}

format_python() { each "${files_of[python]}" ruff format --quiet --no-cache; }
check_python() {
  each "${files_of[python]}" ruff format --quiet --no-cache --diff
  each "${files_of[python]}" ruff check --quiet --no-cache
  each "${files_of[python]}" mypy --strict --cache-dir=/dev/null
}

format_rust() { each "${files_of[rust]}" rustfmt; }
check_rust() { each "${files_of[rust]}" rustfmt --check; }

format_shell() { :; }
check_shell() { each "${files_of[shell]}" shellcheck --external-sources; }

# The sh_* rules are built into Bazel 7; these warnings ask to load them from rules_shell.
buildifier=(buildifier "-warnings=-native-sh-binary,-native-sh-library,-native-sh-test")
format_starlark() { each "${files_of[starlark]}" "${buildifier[@]}" -lint=fix; }
check_starlark() { each "${files_of[starlark]}" "${buildifier[@]}" -mode=check -lint=warn; }

format_verilog() { each "${files_of[verilog]}" verible-verilog-format --inplace --failsafe_success=false; }
check_verilog() {
  each "${files_of[verilog]}" -n 1 verible-verilog-format --verify --failsafe_success=false
  each "${files_of[verilog]}" verible-verilog-lint --rules_config=.rules.verible_lint
}

for language in "${languages[@]}"; do
  "${mode}_$language"
done
if [[ $mode == check && $status != 0 ]]; then
  echo "For faults of layout: ./dev run //:format"
fi
exit "$status"
