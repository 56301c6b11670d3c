# Sets $checkout, in a script whose target has checkout.bzl's `checkout` as its data.
# shellcheck shell=bash disable=SC2034
checkout=$(<rules/checkout_path.txt)
