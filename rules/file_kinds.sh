# The paths that each language's lints read, as patterns.
# shellcheck shell=bash disable=SC2034
declare -A files_of=(
  [c]='\.(c|cc|cpp|h)$'
  [python]='\.py$'
  [rust]='\.rs$'
  [shell]='\.(sh|sbatch)$|^dev$|^\.ci/run$'
  [starlark]='(^|[/.])(BUILD|WORKSPACE|bazel|bzl)$'
  [verilog]='\.svh?$'
)
lint_settings='^(\.clang-|\.rules\.verible|ruff\.toml|rustfmt\.toml)'
