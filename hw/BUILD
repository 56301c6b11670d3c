load("//rules:verilator.bzl", "verilator_lint_test")
load("//rules:verilog.bzl", "slang_arguments", "sv_library")

package(default_visibility = ["//visibility:public"])

sv_library(
    name = "for_synthesis",
    deps = [
        "//hw/soc:rtl",
        "//third_party/ibex:synthesis",
    ],
)

slang_arguments(
    name = "sources",
    replace = {"//third_party/ibex:ibex_top_for_slang": "ibex_top.sv"},
    deps = [
        ":for_synthesis",
        "//hw/soc:signing",
    ],
)

verilator_lint_test(
    name = "synthesis_lint_test",
    top = "cairn_soc",
    verilator_flags = [
        "-DSYNTHESIS",
        "-Wno-UNOPTFLAT",
    ],
    deps = [":for_synthesis"],
)

sh_binary(
    name = "asic",
    srcs = ["//:scripts/asic.sh"],
    args = ["$(rootpath :sources)"],
    data = [
        ":sources",
        "//:asic_sources",
        "//:docs/performance.md",
    ],
)

# A program of this name would collide with the outputs of the folder.
alias(
    name = "fpga",
    actual = "//hw/fpga:build",
)
