load("//rules:cargo.bzl", "cargo_test")

cargo_test(
    name = "test",
    doctests = True,
    package = "cairn-slh-dsa",
)
