"""Rust, built by Cargo from the workspace at the top of the repository.

Every call names the whole workspace, so each crate has one set of features and is compiled once.
Cargo decides what to compile, and what depends on a program runs again only if its bytes differ.
"""

load(":script.bzl", "quote", "script_info", "two_cores")

_CargoInfo = provider(doc = "What compiling a package needs.", fields = {"env": "dict from variable to File"})

_TestProgramsInfo = provider(doc = "Built tests.", fields = {"by_folder": "dict from a package's folder to a directory"})

# Cargo reads the checkout and writes a lasting target folder. .bazelrc allows one such job at a time.
_TAGS = ["local", "resources:cargo:1"]

def _files_by_variable(labels):
    env = {}
    for target, variables in labels.items():
        files = target.files.to_list()
        if len(files) != 1:
            fail("{} must give one file, to be named by {}".format(target.label, variables))
        env |= {variable: files[0] for variable in variables.split(" ")}
    return env

def _build_env(ctx):
    env = {}
    for dep in ctx.attr.deps:
        env |= dep[_CargoInfo].env
    return env

def _driver(ctx, path_of):
    """The start of a cargo.py command line, and the files that it reads."""
    env = _build_env(ctx) | {"RUSTC_WORKSPACE_WRAPPER": ctx.file._wrapper}
    words = ["python3", path_of(ctx.file._driver)]
    words += ["--config", path_of(ctx.file.config), "--manifest", path_of(ctx.file.manifest)]
    words += ["--env={}={}".format(variable, path_of(file)) for variable, file in env.items()]
    return words, [ctx.file._driver, ctx.file.config, ctx.file.manifest] + ctx.files.srcs + env.values()

def _compile(ctx, arguments, outputs):
    words, inputs = _driver(ctx, lambda file: file.path)
    ctx.actions.run(
        executable = words[0],
        arguments = words[1:] + arguments,
        inputs = inputs,
        outputs = outputs,
        use_default_shell_env = True,
        execution_requirements = {tag: "" for tag in _TAGS},
        resource_set = two_cores,
        mnemonic = "Cargo",
        progress_message = "Building %{label} with Cargo",
    )

_ATTRS = {
    "config": attr.label(default = "@cargo//:config.toml", allow_single_file = True),
    "deps": attr.label_list(providers = [_CargoInfo], doc = "cargo_env targets."),
    "manifest": attr.label(default = "//:Cargo.toml", allow_single_file = True),
    "srcs": attr.label_list(default = ["//:rust_sources"], allow_files = True),
    "_driver": attr.label(default = "//rules:cargo.py", allow_single_file = True),
    "_wrapper": attr.label(default = "//rules:rustc_and_clippy.sh", allow_single_file = True),
}

def _cargo_env_impl(ctx):
    return _CargoInfo(env = _build_env(ctx) | _files_by_variable(ctx.attr.env_files))

_cargo_env = rule(
    implementation = _cargo_env_impl,
    attrs = {"deps": _ATTRS["deps"], "env_files": attr.label_keyed_string_dict(allow_files = True)},
)

def _cargo_binary_impl(ctx):
    binary = ctx.actions.declare_file(ctx.label.name)
    _compile(ctx, ["binary", binary.path], [binary])
    return DefaultInfo(executable = binary)

cargo_binary = rule(
    doc = "Builds the workspace's binary of this name.",
    implementation = _cargo_binary_impl,
    attrs = _ATTRS,
    executable = True,
)

def _cargo_test_programs_impl(ctx):
    by_folder = {folder: ctx.actions.declare_directory(ctx.label.name + "/" + folder.replace("/", "_")) for folder in ctx.attr.folders}
    places = ["{}={}".format(folder, output.path) for folder, output in by_folder.items()]
    warnings = ctx.actions.declare_file(ctx.label.name + "_warnings.txt")
    _compile(ctx, ["tests", warnings.path] + places, [warnings] + by_folder.values())
    return [_TestProgramsInfo(by_folder = by_folder), DefaultInfo(files = depset([warnings]))]

cargo_test_programs = rule(
    doc = "Builds the tests of every package, which `folders` must list. Its one file has the compiler's and Clippy's warnings.",
    implementation = _cargo_test_programs_impl,
    attrs = _ATTRS | {"folders": attr.string_list(mandatory = True)},
)

def _cargo_test_impl(ctx):
    programs = ctx.attr._programs[_TestProgramsInfo].by_folder[ctx.label.package]
    env = _files_by_variable(ctx.attr.env_files)
    lines = ['export {}="$PWD"/{}'.format(name, quote([file.short_path])) for name, file in env.items()]
    lines.append('exec {} "$@"'.format(quote([ctx.file._runner.short_path, programs.short_path, ctx.label.package])))
    return script_info(ctx, lines, depset([programs, ctx.file._runner] + env.values() + ctx.files.data))

_cargo_test = rule(
    implementation = _cargo_test_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "env_files": attr.label_keyed_string_dict(allow_files = True),
        "_programs": attr.label(default = "//:rust_test_programs"),
        "_runner": attr.label(default = "//rules:run_rust_tests.sh", allow_single_file = True),
    },
    test = True,
)

def _cargo_command_test_impl(ctx):
    words, files = _driver(ctx, lambda file: file.short_path)
    return script_info(ctx, ["exec " + quote(words + ["command"] + ctx.attr.command)], depset(files))

_cargo_command_test = rule(
    implementation = _cargo_command_test_impl,
    attrs = _ATTRS | {"command": attr.string_list(mandatory = True)},
    test = True,
)

def _by_label(env):
    """Turns {variable: label} round, for Bazel 7 has only label-keyed dictionaries."""
    return {label: " ".join([name for name in env if env[name] == label]) for label in env.values()}

def cargo_sources(name):
    """Declares the files in this folder as those of a Cargo package."""
    native.filegroup(name = name, srcs = native.glob(["**"], exclude = ["BUILD", "**/*.md"]), visibility = ["//visibility:public"])

def cargo_env(name, env = {}, deps = [], visibility = ["//visibility:public"]):
    """Names the built files that a package's build reads, for the `deps` of whatever compiles it."""
    _cargo_env(name = name, env_files = _by_label(env), deps = deps, visibility = visibility)

def cargo_test(name, env = {}, **kwargs):
    """Runs the unit and integration tests of the package in this folder.

    Args:
      name: the test.
      env: variables that hold the absolute path of a built file while the tests run.
      **kwargs: `data`, and the attributes of any test.
    """
    _cargo_test(name = name, env_files = _by_label(env), **kwargs)

def cargo_command_test(name, command, tags = [], **kwargs):
    """A test that passes when `cargo COMMAND` does."""
    _cargo_command_test(name = name, command = command.split(" "), tags = _TAGS + tags, timeout = "long", **kwargs)

def clippy_test(name, **kwargs):
    """Runs Clippy, with warnings denied, on a package that is outside the workspace."""
    cargo_command_test(name, "clippy --workspace --all-targets --keep-going -- -D warnings", **kwargs)
