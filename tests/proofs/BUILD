load("//rules:verilator.bzl", "verilator_lint_test")
load("//rules:verilog.bzl", "sv_library")
load("//tests/binary:python_test.bzl", "python_test")

filegroup(
    name = "library",
    srcs = glob(
        ["*.py"],
        exclude = ["*_test.py"],
    ) + ["//tests/binary:library"],
)

python_test(
    name = "comparison_test",
    data = [
        ":library",
        "//tests/binary:rom_recipe",
    ],
    env = {"ROM_RECIPE": "$(rootpath //tests/binary:rom_recipe)"},
)

sv_library(
    name = "gate_proof",
    srcs = glob(["gate_*.sv"]),
    deps = ["//hw/soc:gate"],
)

python_test(
    name = "gate_test",
    data = [
        ":gate_proof",
        ":library",
    ],
    env = {"DESIGN": "$(rootpaths :gate_proof)"},
)

verilator_lint_test(
    name = "gate_proof_lint_test",
    top = "gate_proof",
    visibility = ["//:__pkg__"],
    deps = [":gate_proof"],
)

sv_library(
    name = "integrity_proof",
    srcs = ["integrity_proof.sv"],
    deps = ["//hw/soc:interconnect"],
)

python_test(
    name = "integrity_test",
    data = [
        ":integrity_proof",
        ":library",
    ],
    env = {"DESIGN": "$(rootpaths :integrity_proof)"},
)

verilator_lint_test(
    name = "integrity_proof_lint_test",
    top = "integrity_proof",
    verilator_flags = [
        "-Wno-UNOPTFLAT",
        "-Wno-UNUSEDPARAM",
    ],
    visibility = ["//:__pkg__"],
    deps = [":integrity_proof"],
)
