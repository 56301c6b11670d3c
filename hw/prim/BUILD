load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

sv_library(
    name = "barrier",
    srcs = ["cairn_barrier.sv"],
)

sv_library(
    name = "ram",
    srcs = ["cairn_ram.sv"],
)
