#!/usr/bin/env bash
# Bazel's workspace status: where the checkout is, and a value that changes when any file in it does.
# Cargo and the repository-wide lints find their own inputs, so they depend on this in place of a list.
set -euo pipefail

echo "STABLE_ROOT $(pwd -P)"
echo "STABLE_TREE $(rules/list_files.sh | xargs -d '\n' stat -c '%n %s %y' | sha256sum | cut -d ' ' -f 1)"
