load("//rules:riscv.bzl", "riscv_binary", "riscv_library")

exports_files(["plain.c"])

MONOCYPHER = [
    "-isystemexternal/monocypher/source",
    "-isystemexternal/monocypher/source/optional",
]

BUILDS = [
    "plain",
    "hardened",
]

riscv_library(
    name = "board",
    srcs = [
        "board.c",
        "start.S",
        "@monocypher//:source_files",
    ],
    hdrs = ["board.h"],
    # No loop may become a call of memcpy, or of memset within memset.
    copts = MONOCYPHER + ["-fno-tree-loop-distribute-patterns"],
)

[
    riscv_binary(
        name = name,
        srcs = [name + ".c"],
        linker_script = "bootloader.ld",
        deps = [":board"],
    )
    for name in BUILDS
]

# One folder with a target for each build, and all that they name.
genrule(
    name = "bootloader",
    srcs = BUILDS + ["target.hjson"],
    outs = ["targets/" + name + ending for name in BUILDS for ending in [
        ".elf",
        ".hjson",
    ]] + [
        "targets/genuine.img",
        "targets/key.pub",
        "targets/patched.img",
    ],
    cmd = " && ".join(["$(location make_images.sh) $(RULEDIR)/targets"] + [
        "cp $(location {0}) $(RULEDIR)/targets && sed s/plain.elf/{0}.elf/ $(location target.hjson) >$(RULEDIR)/targets/{0}.hjson".format(name)
        for name in BUILDS
    ]),
    tools = ["make_images.sh"],
    visibility = ["//tests/fault:__pkg__"],
)
