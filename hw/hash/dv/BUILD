load("//rules:cargo.bzl", "cargo_env", "cargo_sources", "cargo_test")
load("//rules:verilator.bzl", "verilated_library")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//:__pkg__"])

cargo_sources(name = "sources")

exports_files(["shim.cc"])

sv_library(
    name = "flippable",
    srcs = ["flip_flops.vlt"],
    deps = ["//hw/hash:rtl"],
)

verilated_library(
    name = "hash_model",
    srcs = ["shim.cc"],
    top = "hash_engine",
    deps = [":flippable"],
)

verilated_library(
    name = "one_round_model",
    srcs = ["shim.cc"],
    copts = ["-DONE_ROUND"],
    parameters = {"TwoRounds": "3'b000"},
    prefix = "Vone_round",
    tidy = False,
    top = "hash_engine",
    deps = [":flippable"],
)

cargo_env(
    name = "env",
    env = {
        "CAIRN_HASH_LIB": ":hash_model",
        "CAIRN_HASH_ONE_ROUND_LIB": ":one_round_model",
    },
)

cargo_test(
    name = "test",
)
