load("//rules:riscv.bzl", "riscv_binary")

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
