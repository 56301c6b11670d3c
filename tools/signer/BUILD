load("//rules:cargo.bzl", "cargo_binary", "cargo_test")

cargo_binary(
    name = "cairn",
    package = "cairn",
)

cargo_test(
    name = "test",
    data = ["//manifests"],
    package = "cairn",
    run_env = {"CAIRN": ":cairn"},
)
