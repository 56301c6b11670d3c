"""Lints and formatters that cover the whole checkout."""

load(":checkout.bzl", "LANGUAGES", "checkout")
load(":script.bzl", "quote", "script_info")
load(":verilator.bzl", "LintedInfo")

def lint_targets(name):
    """Declares the programs NAME and `format`, and NAME_LANGUAGE_test for each language of lint.sh.

    Args:
      name: the prefix of the tests.
    """
    script = ["//rules:lint.sh"]
    headers = ["@freertos//:kernel_files", "@monocypher//:source_files"]
    native.sh_binary(name = name, args = ["check", "all"], srcs = script, data = checkout() + headers)
    native.sh_binary(name = "format", args = ["format", "all"], srcs = script, data = checkout())
    for language in LANGUAGES:
        native.sh_test(name = "{}_{}_test".format(name, language), args = ["check", language], srcs = script, data = checkout(language) + (headers if language == "c" else []))

def _lint_coverage_test_impl(ctx):
    linted = depset(transitive = [design[LintedInfo].files for design in ctx.attr.designs])
    command = quote([ctx.file._script.short_path] + [file.short_path for file in linted.to_list()])
    return script_info(ctx, [command], depset([ctx.file._script] + ctx.files._checkout))

lint_coverage_test = rule(
    doc = "Fails when a SystemVerilog or C++ file is in none of the designs, and so is not linted.",
    implementation = _lint_coverage_test_impl,
    attrs = {
        "designs": attr.label_list(providers = [LintedInfo], doc = "verilated_library or verilator_lint_test"),
        "_checkout": attr.label_list(default = checkout("c", "verilog")),
        "_script": attr.label(default = "//rules:check_lint_coverage.sh", allow_single_file = True),
    },
    test = True,
)
