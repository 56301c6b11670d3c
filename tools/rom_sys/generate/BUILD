load("//rules:cargo.bzl", "cargo_binary", "cargo_sources")

cargo_sources(name = "sources")

cargo_binary(
    name = "cairn-rom-bindgen",
    visibility = ["//tools/rom_sys:__pkg__"],
)
