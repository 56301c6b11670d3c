load("//rules:cargo.bzl", "cargo_binary", "cargo_test")

cargo_binary(
    name = "cairn",
    package = "cairn",
)

cargo_test(
    name = "test",
    size = "large",
    data = [
        "//:docs/releasing.md",
        "//manifests",
    ],
    doctests = True,
    package = "cairn",
    run_env = {
        "CAIRN": ":cairn",
        "CAIRN_SIM": "//tools/sim:cairn-sim",
        "KRYOPTIC": "//third_party/kryoptic",
    },
)

sh_binary(
    name = "benchmark",
    srcs = ["benchmark.py"],
    args = ["$(rootpath :cairn)"],
    data = [":cairn"],
)
