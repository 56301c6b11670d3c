load("//rules:verilator.bzl", "verilated_library")
load("//rules:verilog.bzl", "slang_arguments", "sv_library")

package(default_visibility = ["//visibility:public"])

sv_library(
    name = "rtl",
    srcs = ["host_port_bench.sv"],
    deps = ["//hw/fpga:rtl"],
)

slang_arguments(
    name = "sources",
    replace = {"//third_party/ibex:ibex_top_for_slang": "ibex_top.sv"},
    deps = [":rtl"],
)

verilated_library(
    name = "bench_model",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    top = "host_port_bench",
    verilator_flags = [
        "-DSYNTHESIS",
        # The chip's packages are read without the chip.
        "-Wno-UNUSEDPARAM",
    ],
    deps = [":rtl"],
)

genrule(
    name = "link_bench",
    srcs = [":bench_model"],
    outs = ["bench"],
    cmd = "g++ $< -o $@",
    executable = True,
)
