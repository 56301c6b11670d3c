# Sets $checkout, in a script whose target has //rules:checkout in its data.
# shellcheck shell=bash disable=SC2034
checkout=$(sed -n 's/^STABLE_ROOT //p' rules/tree_state.txt)
