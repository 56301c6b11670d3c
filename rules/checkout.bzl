"""The state of the whole checkout as one file."""

def _tree_state_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.run_shell(
        command = 'grep ^STABLE_ "$1" >"$2"',
        arguments = [ctx.info_file.path, output.path],
        inputs = [ctx.info_file],
        outputs = [output],
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([output]))

tree_state = rule(
    doc = "What tree_state.sh printed. Whatever depends on it runs again when any file changes.",
    implementation = _tree_state_impl,
)
