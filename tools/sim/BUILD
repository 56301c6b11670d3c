load("//rules:cargo.bzl", "cargo_binary", "cargo_env", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

cargo_env(
    name = "env",
    env = {
        "CAIRN_BENCH_BLOCKS_ELF": "//rom/bench:blocks",
        "CAIRN_BENCH_CHAINS_ELF": "//rom/bench:chains",
        "CAIRN_BENCH_SOFTWARE_ELF": "//rom/bench:software",
        "CAIRN_LOCKSTEP_LIB": "//hw/soc/sim:lockstep",
        "CAIRN_SIGVERIFY_ELF": "//rom/harness:sigverify",
        "CAIRN_SINGLE_LIB": "//hw/soc/sim:single",
    },
    deps = ["//tools/memories:env"],
)

cargo_binary(
    name = "cairn-sim",
    visibility = ["//visibility:public"],
    deps = [":env"],
)

cargo_test(
    name = "test",
    env = {
        "CAIRN_HELLO_ELF": "//examples/hello",
        "CAIRN_SIM": ":cairn-sim",
    },
)
