load("//rules:verilator.bzl", "verilator_lint_test")
load("//rules:verilog.bzl", "slang_arguments", "sv_library")

package(default_visibility = ["//visibility:public"])

sv_library(
    name = "rtl",
    srcs = glob(["*.sv"]),
    deps = ["//hw:for_synthesis"],
)

slang_arguments(
    name = "sources",
    replace = {"//third_party/ibex:ibex_top_for_slang": "ibex_top.sv"},
    deps = [":rtl"],
)

verilator_lint_test(
    name = "ulx3s_lint_test",
    top = "cairn_ulx3s",
    verilator_flags = [
        "-DSYNTHESIS",
        "-Wno-UNOPTFLAT",
    ],
    deps = [":rtl"],
)

BUILD_INPUTS = [
    ":sources",
    "ulx3s.lpf",
    "//rom:rom.bin",
]

sh_binary(
    name = "build",
    srcs = ["//:scripts/fpga.sh"],
    args = ["fpga.build"] + ["$(rootpath {})".format(file) for file in BUILD_INPUTS],
    data = BUILD_INPUTS + ["//:fpga_sources"],
)

sh_binary(
    name = "load",
    srcs = ["//:scripts/fpga.sh"],
    args = ["fpga.load"],
    data = ["//:fpga_sources"],
)
