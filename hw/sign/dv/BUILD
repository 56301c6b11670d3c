load("//rules:verilator.bzl", "BENCH_FLAGS", "verilated_library")
load("//rules:verilog.bzl", "sv_library")

sv_library(
    name = "open",
    srcs = ["flip_flops.vlt"],
    deps = ["//hw/sign:rtl"],
)

[
    verilated_library(
        name = name,
        srcs = ["shim.cc"],
        copts = [
            "-DMODEL=V" + name,
            "-O2",
        ],
        parameters = {
            "Cores": cores,
            "Masked": masked,
        },
        prefix = "V" + name,
        tidy = name == "masked_engine",
        top = "sign_engine",
        verilator_flags = BENCH_FLAGS,
        deps = [":open"],
    )
    for name, cores, masked in [
        ("masked_engine", "3'b100", "1'b1"),
        ("unmasked_engine", "3'b111", "1'b0"),
    ]
]
