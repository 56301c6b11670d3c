load("//rules:cargo.bzl", "cargo_test")

filegroup(
    name = "stored",
    srcs = glob(["tests/stored/*"]),
    visibility = ["//tools:__subpackages__"],
)

cargo_test(
    name = "test",
    data = [":stored"],
    doctests = True,
    package = "cairn-slh-dsa",
)

filegroup(
    name = "stored_signatures",
    srcs = glob(["tests/stored/*"]),
    visibility = ["//tests/system:__pkg__"],
)
