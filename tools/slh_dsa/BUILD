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

[
    cargo_command_test(
        name = name,
        srcs = [
            ":sources",
            "//:Cargo.lock",
        ],
        command = command + " --package=cairn-slh-dsa --config=profile.release.package.cairn-slh-dsa.opt-level=0",
    )
    for name, command in {
        "no_std_test": "rustc --no-default-features --example=no_std",
        "unoptimised_test": "test --test=unoptimised",
    }.items()
]
