load("//rules:riscv.bzl", "riscv_binary")

riscv_binary(
    name = "sigverify",
    srcs = [
        "sigverify.c",
        "sigverify_job.h",
    ],
    linker_script = "//rom:boot/rom.ld",
    visibility = ["//visibility:public"],
    deps = ["//rom:boot"],
)
