load("//rules:verilator.bzl", "BENCH_FLAGS", "verilated_library")
load("//rules:verilog.bzl", "sv_library")

sv_library(
    name = "bench",
    srcs = ["hooks.vlt"],
    deps = ["//hw/soc/sim:bench"],
)

# The simulator's bench, built so that its state can be saved, read and disturbed.
[
    verilated_library(
        name = "fault_" + name,
        srcs = [
            "savable.h",
            "shim.cc",
        ],
        copts = ["-DMODEL=Vfault_" + name],
        fst = True,
        model_hdrs = ["savable.h"],
        parameters = {"Lockstep": lockstep},
        prefix = "Vfault_" + name,
        tidy = name == "single",
        top = "cairn_sim_top",
        verilator_flags = BENCH_FLAGS + ["--savable"],
        deps = [":bench"],
    )
    for name, lockstep in [
        ("lockstep", "1'b1"),
        ("single", "1'b0"),
    ]
]
