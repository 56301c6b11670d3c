"""Generated files that are committed, so that they can be read and used without the generator."""

load(":script.bzl", "quote", "script_info")

GeneratedInfo = provider(
    doc = "Pairs of a committed file's path and the File that should be there.",
    fields = ["pairs"],
)

def _update_impl(ctx):
    pairs = [pair for dep in ctx.attr.deps for pair in dep[GeneratedInfo].pairs]
    if ctx.attr.generated:
        pairs.append((ctx.file.committed.short_path, ctx.file.generated))
    lines = [
        'install -D -C -v -m 644 {} "$BUILD_WORKSPACE_DIRECTORY"/{}'.format(quote([file.short_path]), quote([path]))
        for path, file in pairs
    ]
    return [GeneratedInfo(pairs = pairs), script_info(ctx, lines, depset([file for _, file in pairs]))]

update_generated_files = rule(
    doc = "Copies `generated` over `committed` in the checkout, and does the same for each of `deps`.",
    implementation = _update_impl,
    attrs = {
        "committed": attr.label(allow_single_file = True),
        "deps": attr.label_list(providers = [GeneratedInfo]),
        "generated": attr.label(allow_single_file = True),
    },
    executable = True,
)

def committed_file(name, generated, committed):
    """Declares NAME_test, which fails when the file is stale, and NAME_update, which rewrites it.

    Args:
      name: the prefix of both targets.
      generated: a target with one output, the file as it should be.
      committed: the file in the checkout.
    """
    update_generated_files(
        name = name + "_update",
        generated = generated,
        committed = committed,
        visibility = ["//:__pkg__"],
    )
    native.sh_test(
        name = name + "_test",
        size = "small",
        srcs = ["//rules:check_generated.sh"],
        args = [
            "$(rootpath {})".format(generated),
            "$(rootpath {})".format(committed),
            "//{}:{}_update".format(native.package_name(), name),
        ],
        data = [generated, committed],
    )
