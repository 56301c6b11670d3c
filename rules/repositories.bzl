"""External repositories, made from what ./dev installed and from Cargo.lock."""

def _run(ctx, arguments, folder = None):
    result = ctx.execute(arguments, working_directory = str(folder or ctx.workspace_root), timeout = 1800)
    if result.return_code != 0:
        fail("`{}` failed:\n{}".format(" ".join(arguments), result.stderr))
    return result.stdout.strip()

def _python_package_repository_impl(ctx):
    site_packages = _run(ctx, ["python3", "-c", "import site; print(site.getsitepackages()[0])"])
    for folder in ctx.attr.folders:
        ctx.symlink("/".join([site_packages, ctx.attr.root, folder]), folder)
    ctx.symlink(ctx.attr.build_file, "BUILD")

python_package_repository = repository_rule(
    doc = "Folders of an installed Python package, unmodified.",
    implementation = _python_package_repository_impl,
    attrs = {
        "build_file": attr.label(mandatory = True),
        "folders": attr.string_list(mandatory = True, doc = "None may hold a BUILD file of its own."),
        "root": attr.string(mandatory = True, doc = "A folder under site-packages."),
    },
    environ = ["PATH"],
)

_CARGO_CONFIG = """\
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "{lasting}/vendor"

[build]
target-dir = "{lasting}/target"
rustflags = ["--remap-path-prefix={lasting}=cargo"]
"""

_FOLDER = """\
filegroup(name = "{name}_files", srcs = glob(["{name}/**/*.c", "{name}/**/*.h", "{name}/**/*.S"]), visibility = ["//visibility:public"])
"""

def _cargo_repository_impl(ctx):
    ctx.watch(ctx.attr.lock)

    # Bazel empties this repository whenever the lock changes. Crates and compiled dependencies
    # outlive that in the output base, which `clean --expunge` removes.
    lasting = ctx.path(".").dirname.dirname.get_child(ctx.name)
    ctx.report_progress("Vendoring the crates of Cargo.lock")
    _run(ctx, ["cargo", "vendor", "--locked", "--versioned-dirs", "{}/vendor".format(lasting)], ctx.path(ctx.attr.lock).dirname)
    ctx.file("config.toml", _CARGO_CONFIG.format(lasting = lasting), executable = False)
    build = 'exports_files(["config.toml"])\n'
    for name, folder in ctx.attr.folders.items():
        ctx.symlink("{}/vendor/{}".format(lasting, folder), name)
        build += _FOLDER.format(name = name)
    ctx.file("BUILD", build, executable = False)

cargo_repository = repository_rule(
    doc = "Vendors the locked crates, and gives the Cargo configuration that builds from them.",
    implementation = _cargo_repository_impl,
    attrs = {
        "folders": attr.string_dict(doc = "For each NAME, a folder of a crate. Its C is the target NAME_files."),
        "lock": attr.label(mandatory = True),
    },
    environ = ["PATH"],
)
