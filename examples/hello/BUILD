load("//rules:layout.bzl", "memory_regions")
load("//rules:riscv.bzl", "riscv_binary")
load("//rules:signing.bzl", "signed_image")

riscv_binary(
    name = "hello",
    srcs = [
        "hello.c",
        "start.S",
    ],
    linker_script = "hello.ld",
    visibility = ["//visibility:public"],
    deps = ["//rom:drivers"],
)

signed_image(
    name = "image",
    firmware = ":hello",
    keys = [
        "//examples:ecdsa",
        "//examples:slh",
    ],
    visibility = [
        "//examples:__pkg__",
        "//tests/board:__pkg__",
    ],
)

memory_regions(
    name = "memory",
    script = "hello.ld",
)
