"""For tests that read the checkout itself."""

LANGUAGES = ["c", "python", "rust", "shell", "starlark", "verilog"]

def _tree_state_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.run_shell(
        command = 'sed -n "s/^STABLE_$1 //p" "$2" >"$3"',
        arguments = [ctx.attr.key, ctx.info_file.path, output.path],
        inputs = [ctx.info_file],
        outputs = [output],
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([output]))

tree_state = rule(
    doc = "One of the values that tree_state.sh printed.",
    implementation = _tree_state_impl,
    attrs = {"key": attr.string(mandatory = True)},
)

def checkout(*languages):
    """The `data` of a test that finds the checkout, and runs again when a file in these languages changes."""
    return ["//rules:checkout"] + ["//rules:{}_files".format(language) for language in languages]
