load("//rules:cargo.bzl", "cargo_binary", "cargo_env", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

exports_files([
    "campaign.sbatch",
    "tests/stored/first-rom.elf",
])

cargo_env(
    name = "env",
    env = {
        "CAIRN_FAULT_LOCKSTEP_LIB": "//hw/soc/fault:fault_lockstep",
        "CAIRN_FAULT_SINGLE_LIB": "//hw/soc/fault:fault_single",
    },
    deps = ["//tools/sim:env"],
)

cargo_binary(
    name = "cairn-fault",
    visibility = ["//visibility:public"],
    deps = [":env"],
)

cargo_test(
    name = "test",
    size = "large",
    env = {"CAIRN_FAULT": ":cairn-fault"},
)
