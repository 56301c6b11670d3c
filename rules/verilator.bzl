"""Verilated models as static libraries, and their lints."""

load(":script.bzl", "quote", "script_info", "two_cores")
load(":verilog.bzl", "SvInfo", "merge_sv", "search_folders", "sv_files")
load(":warnings.bzl", "no_warnings_test")

LintedInfo = provider(doc = "The source files that a target's lint tests read.", fields = ["files"])

_ModelInfo = provider(doc = "A compiled model.", fields = ["archive", "headers"])

# For a model that is run for long.
BENCH_FLAGS = [
    # Otherwise Ibex reports each illegal instruction on standard output.
    "-DSYNTHESIS",
    "--no-assert",
    "--timescale",
    "1ns/1ns",
    "--x-assign",
    "fast",
    "--x-initial",
    "fast",
]

_SHIM_FLAGS = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-I."]

_VERILATOR_INCLUDES = """\
include=$(verilator --getenv VERILATOR_ROOT)/include
includes=(-isystem "$include" -isystem "$include/vltstd")"""

def _design_arguments(ctx, design, path_of):
    folders = search_folders([path_of(file) for file in design.on_demand.to_list()])
    sources = design.srcs.to_list()

    # A waiver applies only to files that are read after it.
    sources = sorted(sources, key = lambda file: file.extension != "vlt")
    return (
        ["--top-module", ctx.attr.top] +
        ["-G{}={}".format(name, value) for name, value in ctx.attr.parameters.items()] +
        [word for folder in folders for word in ("-y", folder)] +
        ctx.attr.verilator_flags +
        [path_of(file) for file in sources]
    )

_DESIGN_ATTRS = {
    "deps": attr.label_list(providers = [SvInfo]),
    "parameters": attr.string_dict(),
    "top": attr.string(mandatory = True),
    "verilator_flags": attr.string_list(),
}

# Verilator's makefile names conda's compiler, whose output needs conda's C++ library at run time.
# With -O1 a model runs as fast as with -O2, and compiles in two thirds of the time.
_BUILD_MODEL = """\
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
verilator --cc --quiet -O3 --output-groups 2 -Wall -Wno-fatal --Mdir "$work" --prefix {prefix} {arguments} 2>{warnings} ||
    (cat {warnings} && false)
make -s -j "$(nproc)" -C "$work" -f {prefix}.mk CXX=g++ AR=ar {options} {prefix}__ALL.a >/dev/null
cp "$work"/*.h {headers}
cp "$work/{prefix}__ALL.a" {archive}
"""

def _model_impl(ctx):
    design = merge_sv(ctx.attr.deps)
    headers = ctx.actions.declare_directory(ctx.label.name + "_include")
    archive = ctx.actions.declare_file(ctx.label.name + ".a")
    warnings = ctx.actions.declare_file(ctx.label.name + "_warnings.txt")
    arguments = _design_arguments(ctx, design, lambda file: file.path)
    includes = [' --compiler-include "$PWD"/' + quote([file.path]) for file in ctx.files.model_hdrs]
    ctx.actions.run_shell(
        command = _BUILD_MODEL.format(
            prefix = ctx.attr.prefix,
            arguments = quote((["--trace-fst"] if ctx.attr.fst else []) + arguments) + "".join(includes),
            options = quote(["OPT_FAST=" + " ".join(["-O1"] + ctx.attr.copts)]),
            warnings = warnings.path,
            headers = headers.path,
            archive = archive.path,
        ),
        inputs = depset(ctx.files.model_hdrs, transitive = [sv_files(design)]),
        outputs = [headers, archive, warnings],
        use_default_shell_env = True,
        resource_set = two_cores,
        mnemonic = "Verilate",
        progress_message = "Verilating and compiling %{label}",
    )
    return [_ModelInfo(archive = archive, headers = headers), DefaultInfo(files = depset([warnings]))]

_model = rule(
    implementation = _model_impl,
    attrs = _DESIGN_ATTRS | {
        "copts": attr.string_list(),
        "fst": attr.bool(),
        "model_hdrs": attr.label_list(allow_files = [".h"]),
        "prefix": attr.string(),
    },
)

_SHIM_ATTRS = {
    "copts": attr.string_list(),
    "model": attr.label(providers = [_ModelInfo]),
    "srcs": attr.label_list(allow_files = [".cc", ".cpp", ".h"]),
}

def _shim_sources(ctx):
    return [file for file in ctx.files.srcs if file.extension != "h"]

def _library_impl(ctx):
    model = ctx.attr.model[_ModelInfo]
    objects = []
    for source in _shim_sources(ctx):
        output = ctx.actions.declare_file("_objs/{0}/{0}_{1}.o".format(ctx.label.name, source.basename))
        flags = _SHIM_FLAGS + ["-O2", "-isystem", model.headers.path] + ctx.attr.copts
        ctx.actions.run_shell(
            command = _VERILATOR_INCLUDES + '\ng++ "${includes[@]}" "$@"',
            arguments = flags + ["-c", source.path, "-o", output.path],
            inputs = ctx.files.srcs + [model.headers],
            outputs = [output],
            use_default_shell_env = True,
            mnemonic = "ShimCompile",
        )
        objects.append(output)

    # Every library carries the runtime. A linker takes a member only for a symbol that is still
    # undefined, so a program with several libraries gets one copy.
    library = ctx.actions.declare_file("lib{}.a".format(ctx.label.name))
    archives = [model.archive, ctx.file._runtime]
    commands = (
        ["create " + library.path] +
        ["addmod " + file.path for file in objects] +
        ["addlib " + file.path for file in archives] +
        ["save", "end"]
    )
    ctx.actions.run_shell(
        command = "printf '%s\\n' \"$@\" | ar -M",
        arguments = commands,
        inputs = objects + archives,
        outputs = [library],
        use_default_shell_env = True,
        mnemonic = "Archive",
    )
    linted = depset(ctx.files.srcs, transitive = [merge_sv(ctx.attr.deps).srcs])
    return [DefaultInfo(files = depset([library])), LintedInfo(files = linted)]

_library = rule(
    implementation = _library_impl,
    attrs = _SHIM_ATTRS | {
        "deps": attr.label_list(providers = [SvInfo]),
        "_runtime": attr.label(default = "//third_party/verilator:runtime", allow_single_file = True),
    },
)

def _tidy_test_impl(ctx):
    headers = ctx.attr.model[_ModelInfo].headers
    command = 'clang-tidy --quiet --config-file={} {} -- {} "${{includes[@]}}" {}'.format(
        ctx.file._config.short_path,
        quote([file.short_path for file in _shim_sources(ctx)]),
        quote(_SHIM_FLAGS + ["-isystem", headers.short_path] + ctx.attr.copts),
        # conda's Clang has no stddef.h of its own, and would read conda's C++ library.
        '--sysroot=/ --gcc-toolchain=/usr -idirafter "$(gcc -print-file-name=include)"',
    )
    return script_info(ctx, [_VERILATOR_INCLUDES, command], depset(ctx.files.srcs + [headers, ctx.file._config]))

_tidy_test = rule(
    implementation = _tidy_test_impl,
    attrs = _SHIM_ATTRS | {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
    test = True,
)

def _lint_test_impl(ctx):
    design = merge_sv(ctx.attr.deps)
    arguments = _design_arguments(ctx, design, lambda file: file.short_path)
    command = "verilator --lint-only --no-timing --quiet -Wall " + quote(arguments)
    return [script_info(ctx, [command], sv_files(design)), LintedInfo(files = design.srcs)]

verilator_lint_test = rule(
    doc = "Runs `verilator --lint-only -Wall` on one top module.",
    implementation = _lint_test_impl,
    attrs = _DESIGN_ATTRS,
    test = True,
)

def verilated_library(
        name,
        top,
        deps,
        srcs,
        prefix = None,
        parameters = {},
        verilator_flags = [],
        copts = [],
        fst = False,
        model_hdrs = [],
        tidy = True,
        tags = [],
        visibility = ["//visibility:public"]):
    """Builds libNAME.a, and declares NAME_lint_test (Verilator) and NAME_tidy_test (clang-tidy).

    Args:
      name: the library, which holds the model, the shim, Verilator's runtime, zlib and LZ4.
      top: the top module.
      deps: sv_library targets.
      srcs: the C++ shim and its headers. It includes the model as "PREFIX.h".
      prefix: the model's C++ class, by default V and the top's name.
      parameters: values for the top's parameters, as SystemVerilog text.
      verilator_flags: more flags for Verilator.
      copts: more flags for the C++ compiler, for the model's fast path and for the shim.
      fst: whether the model can write waveforms.
      model_hdrs: headers that the model's own C++ includes.
      tidy: false where another library has the same shim, and is checked.
      tags: for every target.
      visibility: that of the library.
    """
    design = dict(top = top, deps = deps, parameters = parameters, verilator_flags = verilator_flags, tags = tags)
    shim = dict(model = name + "_model", srcs = srcs, copts = copts, tags = tags)
    _model(name = name + "_model", prefix = prefix or "V" + top, copts = copts, fst = fst, model_hdrs = model_hdrs, **design)
    _library(name = name, deps = deps, visibility = visibility, **shim)
    no_warnings_test(name = name + "_lint_test", src = name + "_model", tags = tags)
    if tidy:
        _tidy_test(name = name + "_tidy_test", **shim)
