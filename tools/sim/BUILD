load("//rules:cargo.bzl", "cargo_binary", "cargo_env", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

cargo_env(
    name = "env",
    env = {
        "CAIRN_BENCH_BLOCKS_ELF": "//rom/bench:blocks",
        "CAIRN_BENCH_CHAINS_ELF": "//rom/bench:chains",
        "CAIRN_BENCH_SOFTWARE_ELF": "//rom/bench:software",
        "CAIRN_LOCKSTEP_LIB": "//hw/soc/sim:lockstep",
        "CAIRN_MASKED_LIB": "//hw/soc/sim:masked",
        "CAIRN_SIGN_ELF": "//sdk:sign_harness",
        "CAIRN_SIGVERIFY_ELF": "//rom/harness:sigverify",
        "CAIRN_SINGLE_LIB": "//hw/soc/sim:single",
        "CAIRN_UNMASKED_LIB": "//hw/soc/sim:unmasked",
    },
    deps = [
        "//tools/memories:env",
        "//tools/sign_bench:env",
    ],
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
