"""Lints that a compiler makes as it builds."""

load(":script.bzl", "quote", "script_info")

def _no_warnings_test_impl(ctx):
    return script_info(ctx, ["! grep . " + quote([ctx.file.src.short_path])], depset([ctx.file.src]))

no_warnings_test = rule(
    doc = "Prints a file of warnings, and fails if there are any.",
    implementation = _no_warnings_test_impl,
    attrs = {"src": attr.label(allow_single_file = True, mandatory = True)},
    test = True,
)
