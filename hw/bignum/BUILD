load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(name = "bignum")

# The packages import each other in alphabetical order, which is the order of a glob.
sv_library(
    name = "rtl",
    srcs = glob(["*.sv"]),
    deps = [
        ":bignum_regs",
        "//hw/bus",
        "//hw/prim:barrier",
        "//hw/prim:ram",
    ],
)
