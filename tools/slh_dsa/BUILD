load("//rules:cargo.bzl", "cargo_command_test", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

filegroup(
    name = "stored",
    srcs = glob(["tests/stored/*"]),
    visibility = ["//visibility:public"],
)

cargo_test(
    name = "test",
    data = [":stored"],
)

UNOPTIMISED = " --config=profile.release.package.cairn-slh-dsa.opt-level=0"

cargo_command_test(
    name = "unoptimised_test",
    srcs = [
        ":sources",
        "//:Cargo.lock",
    ],
    command = "test --workspace --test=unoptimised" + UNOPTIMISED,
)

# Its dependencies have other features than the workspace's, and are compiled again.
cargo_command_test(
    name = "no_std_test",
    command = "rustc --package=cairn-slh-dsa --no-default-features --example=no_std" + UNOPTIMISED,
    tags = ["manual"],
)
