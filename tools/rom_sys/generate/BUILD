load("//rules:cargo.bzl", "cargo_binary")

cargo_binary(
    name = "cairn-rom-bindgen",
    package = "cairn-rom-bindgen",
    visibility = ["//tools/rom_sys:__pkg__"],
)
