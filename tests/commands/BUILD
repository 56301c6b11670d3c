load("//rules:cargo.bzl", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

cargo_test(
    name = "test",
    size = "large",
    env = {
        "CAIRN": "//tools/signer:cairn",
        "CAIRN_FAULT": "//tools/fault:cairn-fault",
        "CAIRN_SIM": "//tools/sim:cairn-sim",
    },
)
