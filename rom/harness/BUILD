load("//rules:riscv.bzl", "riscv_binary")

exports_files([
    "sign_job.h",
    "sigverify_job.h",
])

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
