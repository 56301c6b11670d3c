"""Signs firmware as part of a build."""

_CAIRN = attr.label(default = "//tools/signer:cairn", executable = True, cfg = "target")

def _signed_image_impl(ctx):
    arguments = ctx.actions.args()
    arguments.add_all(["sign", ctx.file.firmware, "--deterministic", "--domain", ctx.attr.domain])
    arguments.add_all(ctx.files.keys, before_each = "--key")
    arguments.add_all(ctx.files.spec, before_each = "--manifest")
    image = ctx.actions.declare_file(ctx.label.name + ".img")
    arguments.add("--output", image)
    ctx.actions.run(
        executable = ctx.executable._cairn,
        arguments = [arguments],
        inputs = [ctx.file.firmware] + ctx.files.keys + ctx.files.spec + ctx.files.data,
        outputs = [image],
        # A private key must not travel to another machine.
        execution_requirements = {"no-remote": "1"},
        mnemonic = "CairnSign",
        progress_message = "Signing %{label}",
    )
    return DefaultInfo(files = depset([image]))

signed_image = rule(
    doc = "Writes NAME.img. The same inputs give the same bytes.",
    implementation = _signed_image_impl,
    attrs = {
        "data": attr.label_list(allow_files = True, doc = "Files that the spec names."),
        "domain": attr.string(default = "pure", values = ["pure", "prehash"]),
        "firmware": attr.label(allow_single_file = True, mandatory = True),
        "keys": attr.label_list(allow_files = True, mandatory = True, doc = "Private key files, not encrypted."),
        "spec": attr.label(allow_single_file = True),
        "_cairn": _CAIRN,
    },
)

def _throwaway_key_impl(ctx):
    ctx.actions.run(
        executable = ctx.executable._cairn,
        arguments = ["keygen", ctx.attr.algorithm, "--output", ctx.outputs.private.path],
        outputs = [ctx.outputs.private, ctx.outputs.public],
        execution_requirements = {"no-remote": "1"},
        mnemonic = "CairnKeygen",
    )
    return DefaultInfo(files = depset([ctx.outputs.private]))

_throwaway_key = rule(
    implementation = _throwaway_key_impl,
    attrs = {"algorithm": attr.string(), "private": attr.output(), "public": attr.output(), "_cairn": _CAIRN},
)

def throwaway_key(name, algorithm, **kwargs):
    """Makes NAME.pem and NAME.pub.pem, for examples and tests. Any rebuild may replace them."""
    _throwaway_key(name = name, algorithm = algorithm, private = name + ".pem", public = name + ".pub.pem", **kwargs)
