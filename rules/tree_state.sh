#!/usr/bin/env bash
# Bazel's workspace status: where the checkout is, and for each language a value that changes when one
# of its files does. The lints find their own inputs, so that a new file cannot escape them.
set -euo pipefail
source rules/file_kinds.sh

echo "STABLE_ROOT $(pwd -P)"
files=$(rules/list_files.sh)
for language in "${!files_of[@]}"; do
  state=$(grep -E "${files_of[$language]}|$lint_settings" <<<"$files" | xargs -d '\n' sha256sum | sha256sum)
  echo "STABLE_$language ${state%% *}"
done
