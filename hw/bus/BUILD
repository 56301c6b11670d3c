load("//rules:verilog.bzl", "sv_library")

sv_library(
    name = "bus",
    srcs = ["cairn_bus_pkg.sv"],
    visibility = ["//visibility:public"],
)
