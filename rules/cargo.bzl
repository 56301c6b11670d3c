"""Rust, built by Cargo from the workspace at the top of the repository.

Cargo knows what each package reads, so these rules list no sources. They run it again when any file
in the checkout changes, and what depends on them runs again only if the result differs.
"""

load(":script.bzl", "quote", "script_info", "two_cores")

_CargoInfo = provider(doc = "What compiling a package needs.", fields = {"env": "dict from variable to File"})

# Cargo reads the checkout and writes a lasting target folder.
_OUTSIDE_SANDBOX = {"local": "1"}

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
    return env | _files_by_variable(ctx.attr.env_files)

def _driver(ctx, env, path_of):
    """The start of a cargo.py command line, and the files that it reads."""
    files = [ctx.file._driver, ctx.file._config, ctx.file._tree_state]
    words = ["python3", path_of(files[0]), "--config", path_of(files[1]), "--tree-state", path_of(files[2])]
    words += ["--env={}={}".format(variable, path_of(file)) for variable, file in env.items()]
    return words, files + env.values()

def _compile(ctx, env, arguments, output):
    words, inputs = _driver(ctx, env, lambda file: file.path)
    ctx.actions.run(
        executable = words[0],
        arguments = words[1:] + arguments + [output.path],
        inputs = inputs,
        outputs = [output],
        use_default_shell_env = True,
        execution_requirements = _OUTSIDE_SANDBOX,
        resource_set = two_cores,
        mnemonic = "Cargo",
        progress_message = "Building %{label} with Cargo",
    )

_ATTRS = {
    "deps": attr.label_list(providers = [_CargoInfo]),
    "env_files": attr.label_keyed_string_dict(allow_files = True),
    "_config": attr.label(default = "@cargo//:config.toml", allow_single_file = True),
    "_driver": attr.label(default = "//rules:cargo.py", allow_single_file = True),
    "_tree_state": attr.label(default = "//rules:tree_state", allow_single_file = True),
}

def _cargo_env_impl(ctx):
    return _CargoInfo(env = _build_env(ctx))

_cargo_env = rule(
    implementation = _cargo_env_impl,
    attrs = {name: _ATTRS[name] for name in ("deps", "env_files")},
)

def _cargo_binary_impl(ctx):
    env = _build_env(ctx)
    binary = ctx.actions.declare_file(ctx.label.name)
    _compile(ctx, env, ["binary", ctx.attr.package], binary)
    return [_CargoInfo(env = env), DefaultInfo(executable = binary)]

_cargo_binary = rule(
    implementation = _cargo_binary_impl,
    attrs = _ATTRS | {"package": attr.string(mandatory = True)},
    executable = True,
)

def _cargo_test_impl(ctx):
    env = _build_env(ctx)
    programs = ctx.actions.declare_directory(ctx.label.name + "_programs")
    _compile(ctx, env, ["tests", ctx.attr.package], programs)

    run_env = env | _files_by_variable(ctx.attr.run_env_files)
    lines = ['export {}="$PWD"/{}'.format(name, quote([file.short_path])) for name, file in run_env.items()]
    lines.append('exec {} "$@"'.format(quote([ctx.file._runner.short_path, programs.short_path, ctx.label.package])))
    files = depset([programs, ctx.file._runner] + run_env.values() + ctx.files.data)
    return [_CargoInfo(env = env), script_info(ctx, lines, files)]

_cargo_test = rule(
    implementation = _cargo_test_impl,
    attrs = _ATTRS | {
        "data": attr.label_list(allow_files = True),
        "package": attr.string(mandatory = True),
        "run_env_files": attr.label_keyed_string_dict(allow_files = True),
        "_runner": attr.label(default = "//rules:run_rust_tests.sh", allow_single_file = True),
    },
    test = True,
)

def _cargo_command_test_impl(ctx):
    words, files = _driver(ctx, _build_env(ctx), lambda file: file.short_path)
    return script_info(ctx, ["exec " + quote(words + ["command"] + ctx.attr.command)], depset(files))

_cargo_command_test = rule(
    implementation = _cargo_command_test_impl,
    attrs = _ATTRS | {"command": attr.string_list(mandatory = True)},
    test = True,
)

def _by_label(env):
    """Turns {variable: label} round, for Bazel 7 has only label-keyed dictionaries."""
    return {label: " ".join([name for name in env if env[name] == label]) for label in env.values()}

def cargo_env(name, env = {}, deps = [], visibility = ["//visibility:public"]):
    """Names the files that a package's build reads, for the `deps` of whatever compiles it."""
    _cargo_env(name = name, env_files = _by_label(env), deps = deps, visibility = visibility)

def cargo_binary(name, package, env = {}, deps = [], visibility = ["//visibility:public"]):
    """Builds the binary called NAME of a workspace package.

    Args:
      name: the binary's name in Cargo.
      package: the package's name in Cargo.
      env: variables that hold the absolute path of a built file while Cargo runs.
      deps: cargo_env or cargo_binary targets, whose `env` applies too.
      visibility: that of the binary.
    """
    _cargo_binary(name = name, package = package, env_files = _by_label(env), deps = deps, visibility = visibility)

def cargo_test(name, package, env = {}, run_env = {}, deps = [], doctests = False, **kwargs):
    """Runs a package's unit and integration tests.

    Args:
      name: the test.
      package: the package's name in Cargo.
      env: as for cargo_binary; these are set when the tests run, too.
      run_env: variables that hold the absolute path of a file only when the tests run.
      deps: as for cargo_binary.
      doctests: whether to declare NAME_doc, which runs the examples in the documentation.
      **kwargs: `data`, and the attributes of any test.
    """
    _cargo_test(
        name = name,
        package = package,
        env_files = _by_label(env),
        run_env_files = _by_label(run_env),
        deps = deps,
        **kwargs
    )
    if doctests:
        cargo_command_test(name + "_doc", ["test", "--doc", "--package", package], env, deps)

def cargo_command_test(name, command, env = {}, deps = []):
    """A test that passes when `cargo COMMAND` does."""
    _cargo_command_test(
        name = name,
        command = command,
        env_files = _by_label(env),
        deps = deps,
        tags = ["cpu:2", "local"],
        timeout = "long",
    )

def bindgen_output(name, generator):
    """Makes NAME.rs from what a generator prints when run at the top of the checkout.

    Args:
      name: the target.
      generator: a cargo_binary that passes its arguments to libclang.
    """
    native.genrule(
        name = name,
        srcs = [generator, "//rules:tree_state"],
        outs = [name + ".rs"],
        # conda's libclang has no stddef.h of its own.
        cmd = """
            generator=$$PWD/$(location {})
            checkout=$$(sed -n 's/^STABLE_ROOT //p' $(location //rules:tree_state))
            (cd "$$checkout" && "$$generator" -idirafter "$$(gcc -print-file-name=include)") >$@
        """.format(generator),
    )
