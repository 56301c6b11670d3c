"""Freestanding C and assembly for Ibex, built by the RISC-V GNU toolchain."""

_TOOL_PREFIX = "riscv64-unknown-elf-"

# With the 2.2 specification the base set includes the CSR instructions. Naming `zicsr` instead
# would select the wrong libgcc.
_MACHINE_FLAGS = ["-march=rv32imc", "-misa-spec=2.2", "-mabi=ilp32", "-mstrict-align"]

_COMPILE_FLAGS = [
    "-std=gnu11",
    "-Os",
    "-g",
    "-ffreestanding",
    "-ffunction-sections",
    "-fdata-sections",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wa,--fatal-warnings",
    "-I.",
    "-ffile-prefix-map=/proc/self/cwd=.",
]

_LINK_FLAGS = ["-Os", "-nostdlib", "-static", "-Wl,--gc-sections,--fatal-warnings,--build-id=none"]

RiscvInfo = provider(
    doc = "What a RISC-V library and its dependencies give to their users.",
    fields = {
        "headers": "depset of File",
        "includes": "depset of folders searched for <...> headers",
        "objects": "depset of File",
    },
)

def _gcc(ctx, arguments, inputs, outputs, mnemonic):
    ctx.actions.run(
        executable = _TOOL_PREFIX + "gcc",
        arguments = _MACHINE_FLAGS + arguments,
        inputs = inputs,
        outputs = outputs,
        # GCC records $PWD in debug information, and this one is the same on every machine.
        env = {"PWD": "/proc/self/cwd"},
        use_default_shell_env = True,
        mnemonic = mnemonic,
    )

def _compile(ctx):
    deps = [dep[RiscvInfo] for dep in ctx.attr.deps]
    headers = depset(
        ctx.files.hdrs + [file for file in ctx.files.srcs if file.extension == "h"],
        transitive = [dep.headers for dep in deps],
    )
    includes = depset(
        [ctx.label.package + "/" + folder for folder in ctx.attr.includes],
        transitive = [dep.includes for dep in deps],
    )
    flags = _COMPILE_FLAGS + ["-isystem" + folder for folder in includes.to_list()] + ctx.attr.copts
    objects = []
    for source in ctx.files.srcs:
        if source.extension != "h":
            output = ctx.actions.declare_file("_objs/{}/{}.o".format(ctx.label.name, source.short_path))
            arguments = flags + ["-c", source.path, "-o", output.path]
            _gcc(ctx, arguments, depset([source], transitive = [headers]), [output], "RiscvCompile")
            objects.append(output)
    return RiscvInfo(
        headers = headers,
        includes = includes,
        objects = depset(objects, transitive = [dep.objects for dep in deps], order = "preorder"),
    )

_COMPILE_ATTRS = {
    "copts": attr.string_list(doc = "Flags for this target's sources, after the defaults."),
    "deps": attr.label_list(providers = [RiscvInfo]),
    "hdrs": attr.label_list(allow_files = True),
    "includes": attr.string_list(doc = "Folders of this package that hold <...> headers."),
    "srcs": attr.label_list(allow_files = [".c", ".S", ".h"]),
}

def _riscv_library_impl(ctx):
    info = _compile(ctx)
    return [info, DefaultInfo(files = info.objects)]

riscv_library = rule(
    doc = "Objects, compiled once however many binaries link them.",
    implementation = _riscv_library_impl,
    attrs = _COMPILE_ATTRS,
)

def _riscv_binary_impl(ctx):
    objects = _compile(ctx).objects.to_list()
    elf = ctx.outputs.elf
    linked = ctx.actions.declare_file(ctx.label.name + ".linked.elf") if ctx.attr.checksum else elf
    arguments = _LINK_FLAGS + ["-T", ctx.file.linker_script.path] + ctx.attr.linkopts
    arguments += [file.path for file in objects] + ["-lgcc", "-o", linked.path]
    inputs = objects + [ctx.file.linker_script] + ctx.files.linker_includes
    _gcc(ctx, arguments, inputs, [linked], "RiscvLink")
    if ctx.attr.checksum:
        ctx.actions.run(
            executable = "python3",
            arguments = [ctx.file._write_checksum.path, _TOOL_PREFIX + "objcopy", linked.path, elf.path],
            inputs = [ctx.file._write_checksum, linked],
            outputs = [elf],
            use_default_shell_env = True,
            mnemonic = "RiscvChecksum",
        )
    ctx.actions.run(
        executable = _TOOL_PREFIX + "objcopy",
        arguments = ["-O", "binary", elf.path, ctx.outputs.bin.path],
        inputs = [elf],
        outputs = [ctx.outputs.bin],
        use_default_shell_env = True,
        mnemonic = "RiscvObjcopy",
    )
    return DefaultInfo(files = depset([elf]))

_riscv_binary = rule(
    implementation = _riscv_binary_impl,
    attrs = _COMPILE_ATTRS | {
        "bin": attr.output(),
        "checksum": attr.bool(doc = "Sets the word in `.checksum` so that the image's words sum to zero."),
        "elf": attr.output(),
        "linker_includes": attr.label_list(allow_files = [".ld"], doc = "Scripts that it INCLUDEs."),
        "linker_script": attr.label(allow_single_file = [".ld"], mandatory = True),
        "linkopts": attr.string_list(),
        "_write_checksum": attr.label(default = "//rules:write_checksum.py", allow_single_file = True),
    },
)

def riscv_binary(name, **kwargs):
    """Links NAME.elf, the target's one default output. NAME.bin is its raw image."""
    _riscv_binary(name = name, elf = name + ".elf", bin = name + ".bin", **kwargs)
