load("//rules:cargo.bzl", "cargo_env", "cargo_sources", "cargo_test")
load("//rules:verilator.bzl", "verilated_library")
load("//rules:verilog.bzl", "sv_library")

cargo_sources(name = "sources")

sv_library(
    name = "rtl_with_hooks",
    srcs = ["hooks.vlt"],
    deps = ["//hw/bignum:rtl"],
)

verilated_library(
    name = "bignum_model",
    srcs = ["shim.cc"],
    top = "bignum_engine",
    verilator_flags = ["--assert"],
    deps = [":rtl_with_hooks"],
)

cargo_env(
    name = "env",
    env = {"CAIRN_BIGNUM_LIB": ":bignum_model"},
)

cargo_test(
    name = "test",
)
