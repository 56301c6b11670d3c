load("//rules:cargo.bzl", "cargo_test")

cargo_test(
    name = "test",
    package = "cairn-fuzz",
)
