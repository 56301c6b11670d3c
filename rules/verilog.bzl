"""SystemVerilog sources."""

SvInfo = provider(
    doc = "The SystemVerilog of a library and its dependencies.",
    fields = {
        "on_demand": "depset of File: read only when instantiated or included",
        "srcs": "depset of File: always read, dependencies first",
    },
)

def merge_sv(deps, srcs = [], on_demand = []):
    """The SvInfo of some targets, followed by some more files."""
    return SvInfo(
        srcs = depset(srcs, transitive = [dep[SvInfo].srcs for dep in deps], order = "postorder"),
        on_demand = depset(on_demand, transitive = [dep[SvInfo].on_demand for dep in deps], order = "postorder"),
    )

def sv_files(info):
    """Every file that a tool may read."""
    return depset(transitive = [info.srcs, info.on_demand])

def search_folders(paths):
    """The folders that hold the given paths, in order of first appearance."""
    return {path.rpartition("/")[0]: None for path in paths}.keys()

def _sv_library_impl(ctx):
    packages = [file for file in ctx.files.srcs if file.basename.endswith("_pkg.sv")]
    modules = [file for file in ctx.files.srcs if file not in packages]
    info = merge_sv(ctx.attr.deps, packages + modules, ctx.files.on_demand)
    return [info, DefaultInfo(files = sv_files(info))]

sv_library = rule(
    doc = "Sources, read after those of `deps`; among them, `*_pkg.sv` come first.",
    implementation = _sv_library_impl,
    attrs = {
        "deps": attr.label_list(providers = [SvInfo]),
        "on_demand": attr.label_list(allow_files = [".sv", ".svh"], doc = "Include files and library modules."),
        "srcs": attr.label_list(allow_files = [".sv", ".vlt"]),
    },
)
