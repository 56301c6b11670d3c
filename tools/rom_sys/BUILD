load("//rules:cargo.bzl", "bindgen_output", "cargo_test")
load("//rules:generated.bzl", "committed_file")

bindgen_output(
    name = "fresh_bindings",
    generator = "//tools/rom_sys/generate:cairn-rom-bindgen",
)

committed_file(
    name = "bindings",
    generated = ":fresh_bindings",
    path = "tools/rom_sys/src/bindings.rs",
)

cargo_test(
    name = "test",
    package = "cairn-rom-sys",
)
