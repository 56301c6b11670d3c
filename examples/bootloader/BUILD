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
        copts = ["-fno-tree-loop-distribute-patterns"],
        linker_script = "bootloader.ld",
        deps = [":board"],
    )
    for name in BUILDS
]

TARGET_FILES = [name + ending for name in BUILDS for ending in [
    ".elf",
    ".hjson",
]]

# One folder with a target for each build, and all that they name.
genrule(
    name = "bootloader",
    srcs = TARGET_FILES,
    outs = ["targets/" + name for name in TARGET_FILES + [
        "genuine.img",
        "key.pub",
        "patched.img",
    ]],
    cmd = "cp $(SRCS) $(RULEDIR)/targets && $(location make_images.sh) $(RULEDIR)/targets",
    tools = ["make_images.sh"],
    visibility = ["//tests/fault:__pkg__"],
)
