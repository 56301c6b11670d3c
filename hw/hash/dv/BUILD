load("//rules:cargo.bzl", "cargo_env", "cargo_sources", "cargo_test")
load("//rules:verilator.bzl", "verilated_library")

package(default_visibility = ["//:__pkg__"])

cargo_sources(name = "sources")

exports_files(["shim.cc"])

verilated_library(
    name = "hash_model",
    srcs = ["shim.cc"],
    top = "hash_engine",
    deps = ["//hw/hash:rtl"],
)

cargo_env(
    name = "env",
    env = {"CAIRN_HASH_LIB": ":hash_model"},
)

cargo_test(
    name = "test",
)
