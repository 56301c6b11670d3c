load("//rules:cargo.bzl", "cargo_sources", "clippy_test")

cargo_sources(name = "sources")

clippy_test(
    name = "clippy_test",
    srcs = [
        ":sources",
        "//:rust_sources",
    ],
    config = "@peer_crates//:config.toml",
    manifest = "Cargo.toml",
    tags = ["manual"],
)
