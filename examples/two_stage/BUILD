load("//rules:layout.bzl", "memory_regions")
load("//rules:riscv.bzl", "riscv_binary")
load("//rules:signing.bzl", "signed_image")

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

signed_image(
    name = "image",
    firmware = ":two_stage",
    keys = [
        "//examples:ecdsa",
        "//examples:slh",
    ],
    spec = "spec.hjson",
    visibility = ["//examples:__pkg__"],
)

memory_regions(
    name = "memory",
    script = "two_stage.ld",
)
