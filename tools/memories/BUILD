load("//rules:cargo.bzl", "cargo_env", "cargo_sources")

cargo_sources(name = "sources")

cargo_env(
    name = "env",
    env = {"CAIRN_ROM_ELF": "//rom"},
)
