load("//rules:cargo.bzl", "cargo_command_test", "cargo_test")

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

cargo_command_test(
    name = "unoptimised_test",
    command = [
        "test",
        "--package=cairn-slh-dsa",
        "--config=profile.release.package.cairn-slh-dsa.opt-level=0",
        "--test=unoptimised",
    ],
)

filegroup(
    name = "stored_signatures",
    srcs = glob(["tests/stored/*"]),
    visibility = ["//tests/system:__pkg__"],
)
