load("//rules:layout.bzl", "memory_regions")
load("//rules:riscv.bzl", "riscv_binary", "riscv_library")

package(default_visibility = ["//visibility:public"])

exports_files([
    "boot/rom.ld",
    "base/memory_map.h",
    "base/signing.h",
    "second_stage/second_stage.ld",
] + glob(["drivers/regs/*.h"]))

# For the host's builds.
filegroup(
    name = "sources",
    srcs = glob([
        "**/*.c",
        "**/*.h",
    ]),
)

filegroup(
    name = "assembly",
    srcs = glob(["**/*.S"]),
)

filegroup(
    name = "sdk_files",
    srcs = glob([
        "base/*.h",
        "drivers/**/*.h",
        "second_stage/*.S",
        "second_stage/*.ld",
    ]),
)

# What the hash engine's export takes with it.
filegroup(
    name = "hash_driver",
    srcs = [
        "base/freestanding/assert.h",
        "base/hardened.h",
        "base/hash_core.h",
        "base/layout.h",
        "drivers/bus.c",
        "drivers/bus.h",
        "drivers/hash.c",
        "drivers/hash.h",
        "drivers/regs/hash.h",
    ],
)

COPTS = [
    # No call to memcpy or memset, which work on bytes, and no jump through a table.
    "-fno-tree-loop-distribute-patterns",
    "-fno-jump-tables",
    # The ROM walks structures as arrays of words.
    "-fno-strict-aliasing",
]

# Every boot pays for these layers' loops. The policy stays at -Os, which keeps it in source order.
FAST = COPTS + ["-O2"]

MAIN = [
    "boot/main.c",
    "boot/note.S",
]

# Each layer may include only those below it.
riscv_library(
    name = "base",
    srcs = glob(["base/*.c"]),
    hdrs = glob(["base/**/*.h"]),
    copts = FAST,
    includes = ["base/freestanding"],
)

riscv_library(
    name = "drivers",
    srcs = glob(["drivers/*.c"]),
    hdrs = glob(["drivers/**/*.h"]),
    copts = FAST,
    deps = [":base"],
)

riscv_library(
    name = "sigverify",
    srcs = glob(["sigverify/*.c"]),
    hdrs = glob(["sigverify/*.h"]),
    copts = FAST,
    deps = [":drivers"],
)

riscv_library(
    name = "boot",
    srcs = glob(
        [
            "boot/*.c",
            "boot/*.S",
        ],
        exclude = MAIN,
    ),
    hdrs = glob(["boot/*.h"]),
    copts = COPTS,
    deps = [":sigverify"],
)

riscv_binary(
    name = "rom",
    srcs = MAIN,
    checksum = True,
    copts = COPTS,
    linker_script = "boot/rom.ld",
    deps = [":boot"],
)

# The same sources again, as the stage that verifies the owner's image.
SECOND_STAGE = ["-DCAIRN_SECOND_STAGE"]

riscv_library(
    name = "second_stage_layers",
    srcs = glob(
        [
            "base/*.c",
            "drivers/*.c",
            "sigverify/*.c",
        ],
        exclude = ["drivers/rom.c"],
    ),
    hdrs = glob([
        "base/**/*.h",
        "drivers/**/*.h",
        "sigverify/*.h",
    ]),
    copts = FAST + SECOND_STAGE,
    includes = ["base/freestanding"],
)

riscv_library(
    name = "second_stage",
    srcs = glob(
        ["boot/*.c"],
        exclude = MAIN,
    ) + ["second_stage/main.c"],
    hdrs = glob(["boot/*.h"]),
    copts = COPTS + SECOND_STAGE,
    deps = [":second_stage_layers"],
)

riscv_binary(
    name = "blank_second_stage",
    srcs = ["second_stage/blank_settings.c"],
    linker_script = "second_stage/second_stage.ld",
    deps = [":second_stage"],
)

memory_regions(
    name = "second_stage_memory",
    script = "second_stage/second_stage.ld",
)

memory_regions(
    name = "memory",
    script = "boot/rom.ld",
)
