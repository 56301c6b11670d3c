load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilator.bzl", "verilator_lint_test")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(name = "sign")

sv_library(
    name = "rtl",
    srcs = glob(["*.sv"]),
    deps = [
        ":sign_regs",
        "//hw/hash:rtl",
        "//hw/prim:ram",
    ],
)

# The simulator's models have all three cores.
[
    verilator_lint_test(
        name = name + "_lint_test",
        parameters = {"Cores": cores},
        top = "sign_engine",
        verilator_flags = [
            "-Wno-UNOPTFLAT",
            "-Wno-UNUSEDPARAM",
        ],
        deps = [":rtl"],
    )
    for name, cores in {
        "keccak": "3'b100",
        "sha256": "3'b001",
    }.items()
]
