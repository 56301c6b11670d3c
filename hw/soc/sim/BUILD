load("//rules:verilator.bzl", "BENCH_FLAGS", "verilated_library")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

sv_library(
    name = "bench",
    srcs = [
        "cairn_debug_port.sv",
        "cairn_sim.vlt",
        "cairn_sim_top.sv",
    ],
    deps = ["//hw/soc:rtl"],
)

sv_library(
    name = "assertions",
    srcs = glob(["*_assert.sv"]),
    deps = [
        ":bench",
        "//hw/bus:assertions",
    ],
)

# The shim turns them on only if CAIRN_ASSERT is set, as .bazelrc has it for tests.
WITH_ASSERTIONS = [
    "-DCAIRN_ASSERT",
    "--assert",
    "--no-assert-case",
]

[
    verilated_library(
        name = name,
        srcs = ["shim.cc"],
        copts = ["-DMODEL=V" + name],
        fst = True,
        parameters = {"Lockstep": lockstep},
        prefix = "V" + name,
        tidy = name == "single",
        top = "cairn_sim_top",
        verilator_flags = BENCH_FLAGS + ["-DCAIRN_DEBUG"] + (WITH_ASSERTIONS if name == "single" else []),
        deps = [":assertions" if name == "single" else ":bench"],
    )
    for name, lockstep in [
        ("lockstep", "1'b1"),
        ("single", "1'b0"),
    ]
]

sv_library(
    name = "signing_bench",
    srcs = ["cairn_sim_signer.sv"],
    deps = [
        ":bench",
        "//hw/sign:rtl",
    ],
)

# The signing builds. They have no shadow core, which would change no cycle.
[
    verilated_library(
        name = name,
        srcs = ["shim.cc"],
        copts = [
            "-DMODEL=V" + name,
            "-DCAIRN_SIGNING",
            # The engine runs nearly twice as fast as with -O1.
            "-O2",
        ],
        fst = True,
        parameters = {"Lockstep": "1'b0"},
        prefix = "V" + name,
        tidy = name == "masked",
        top = "cairn_sim_top",
        verilator_flags = BENCH_FLAGS + [
            "-DCAIRN_DEBUG",
            "-DCAIRN_SIGNING=" + masked,
        ],
        deps = [":signing_bench"],
    )
    for name, masked in [
        ("masked", "1'b1"),
        ("unmasked", "1'b0"),
    ]
]
