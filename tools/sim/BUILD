load("//rules:cargo.bzl", "cargo_binary", "cargo_env", "cargo_test")

cargo_env(
    name = "env",
    env = {
        "CAIRN_BENCH_BLOCKS_ELF": "//rom/bench:blocks",
        "CAIRN_BENCH_CHAINS_ELF": "//rom/bench:chains",
        "CAIRN_BENCH_SOFTWARE_ELF": "//rom/bench:software",
        "CAIRN_LOCKSTEP_LIB": "//hw/soc/sim:lockstep",
        "CAIRN_ROM_ELF": "//rom",
        "CAIRN_SIGVERIFY_ELF": "//rom/harness:sigverify",
        "CAIRN_SINGLE_LIB": "//hw/soc/sim:single",
    },
)

cargo_binary(
    name = "cairn-sim",
    package = "cairn-sim",
    deps = [":env"],
)

cargo_test(
    name = "test",
    package = "cairn-sim",
    run_env = {
        "CAIRN_HELLO_ELF": "//examples/hello",
        "CAIRN_SIM": ":cairn-sim",
    },
    deps = [":env"],
)
