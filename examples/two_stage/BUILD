load("//rules:riscv.bzl", "riscv_binary")

exports_files(["spec.hjson"])

riscv_binary(
    name = "two_stage",
    srcs = [
        "first_stage.c",
        "second_stage.c",
        "stages.h",
    ],
    linker_script = "two_stage.ld",
    visibility = ["//visibility:public"],
    deps = ["//rom:drivers"],
)
