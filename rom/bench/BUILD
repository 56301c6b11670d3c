"""SLH-DSA-SHA2-128s with less of the work in hardware. None of this is in the ROM."""

load("//rules:riscv.bzl", "riscv_binary")

[
    riscv_binary(
        name = name,
        srcs = srcs + [
            "hasher.h",
            "verify.c",
            "wots.h",
            "//rom/harness:sigverify_job.h",
        ],
        copts = [
            "-O3",
            "-fno-strict-aliasing",
            "-fno-tree-loop-distribute-patterns",
        ],
        linker_script = "//rom:boot/rom.ld",
        visibility = ["//visibility:public"],
        deps = ["//rom:boot"],
    )
    for name, srcs in {
        "blocks": [
            "hasher_core.c",
            "wots_cpu.c",
        ],
        "chains": [
            "hasher_core.c",
            "wots_engine.c",
        ],
        "software": [
            "hasher_software.c",
            "wots_cpu.c",
        ],
    }.items()
]
