load("//rules:cargo.bzl", "cargo_env", "cargo_sources", "cargo_test")
load("//rules:verilator.bzl", "verilated_library")

package(default_visibility = ["//:__pkg__"])

cargo_sources(name = "sources")

verilated_library(
    name = "gate_model",
    srcs = ["shim.cc"],
    top = "gate",
    verilator_flags = [
        # So that the tests can flip any flip-flop.
        "--public-flat-rw",
        # PeakRDL's structs hold both a request and its answer: a loop of variables, not of bits.
        "-Wno-UNOPTFLAT",
    ],
    deps = ["//hw/soc:gate"],
)

cargo_env(
    name = "env",
    env = {"CAIRN_GATE_LIB": ":gate_model"},
)

cargo_test(
    name = "test",
)
