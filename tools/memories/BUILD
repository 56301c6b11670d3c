load("//rules:cargo.bzl", "cargo_env", "cargo_sources")

cargo_sources(name = "sources")

cargo_env(
    name = "env",
    env = {
        "CAIRN_ROM_ELF": "//rom",
        "CAIRN_SECOND_STAGE_ELF": "//rom:blank_second_stage",
    },
)
