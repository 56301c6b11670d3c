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

# Each proof, and the RTL that it is of.
PROOFS = {
    "gate": "//hw/soc:gate",
    "integrity": "//hw/soc:interconnect",
    "release": "//hw/sign:rtl",
    "verdict": "//hw/soc:image",
}

[
    (
        sv_library(
            name = name + "_proof",
            srcs = glob([name + "_*.sv"]),
            deps = [design],
        ),
        python_test(
            name = name + "_test",
            data = [
                name + "_proof",
                ":library",
            ],
            env = {"DESIGN": "$(rootpaths :{}_proof)".format(name)},
        ),
        verilator_lint_test(
            name = name + "_proof_lint_test",
            top = name + "_proof",
            verilator_flags = [
                "-Wno-UNOPTFLAT",
                "-Wno-UNUSEDPARAM",
            ],
            visibility = ["//:__pkg__"],
            deps = [name + "_proof"],
        ),
    )
    for name, design in PROOFS.items()
]
