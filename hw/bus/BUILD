load("//rules:verilog.bzl", "sv_library")

sv_library(
    name = "bus",
    srcs = ["cairn_bus_pkg.sv"],
    visibility = ["//visibility:public"],
)

sv_library(
    name = "assertions",
    srcs = [
        "cairn_fetch_assert.sv",
        "cairn_reg_assert.sv",
    ],
    visibility = ["//visibility:public"],
    deps = [":bus"],
)
