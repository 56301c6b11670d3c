"""Lints and formatters that cover the whole checkout."""

load(":script.bzl", "quote", "script_info")
load(":verilator.bzl", "LintedInfo")

def lint_targets(name, languages):
    """Declares the programs NAME and `format`, and NAME_LANGUAGE_test for each language of lint.sh.

    Args:
      name: the prefix of the tests.
      languages: their names in lint.sh.
    """
    script = dict(srcs = ["//rules:lint.sh"], data = ["//rules:checkout"])
    native.sh_binary(name = name, args = ["check", "all"], **script)
    native.sh_binary(name = "format", args = ["format", "all"], **script)
    for language in languages:
        native.sh_test(name = "{}_{}_test".format(name, language), args = ["check", language], **script)

def _lint_coverage_test_impl(ctx):
    linted = depset(transitive = [design[LintedInfo].files for design in ctx.attr.designs])
    command = quote([ctx.file._script.short_path] + [file.short_path for file in linted.to_list()])
    return script_info(ctx, [command], depset([ctx.file._script] + ctx.files._checkout))

lint_coverage_test = rule(
    doc = "Fails when a SystemVerilog or C++ file is in none of the designs, and so is not linted.",
    implementation = _lint_coverage_test_impl,
    attrs = {
        "designs": attr.label_list(providers = [LintedInfo], doc = "verilated_library or verilator_lint_test"),
        "_checkout": attr.label(default = "//rules:checkout"),
        "_script": attr.label(default = "//rules:check_lint_coverage.sh", allow_single_file = True),
    },
    test = True,
)
