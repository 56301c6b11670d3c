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

def _slang_arguments_impl(ctx):
    design = merge_sv(ctx.attr.deps)
    replacements = {name: target.files.to_list()[0] for target, name in ctx.attr.replace.items()}
    sources = [replacements.get(file.basename, file) for file in design.srcs.to_list() if file.extension == "sv"]
    folders = search_folders([file.short_path for file in design.on_demand.to_list()])
    words = [word for folder in folders for word in ("-I", folder, "-y", folder)] + [file.short_path for file in sources]
    listing = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.write(listing, "\n".join(words) + "\n")
    return DefaultInfo(files = depset([listing]), runfiles = ctx.runfiles(sources + [listing], design.on_demand))

slang_arguments = rule(
    doc = "Writes NAME.txt, the arguments with which slang reads a design from the runfiles.",
    implementation = _slang_arguments_impl,
    attrs = {
        "deps": attr.label_list(providers = [SvInfo]),
        "replace": attr.label_keyed_string_dict(allow_files = True, doc = "Each file, and the name of the source that it replaces."),
    },
)
