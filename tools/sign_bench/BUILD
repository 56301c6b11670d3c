load("//rules:cargo.bzl", "cargo_env", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

cargo_env(
    name = "env",
    env = {
        "CAIRN_MASKED_ENGINE_LIB": "//hw/sign/dv:masked_engine",
        "CAIRN_UNMASKED_ENGINE_LIB": "//hw/sign/dv:unmasked_engine",
    },
)

cargo_test(
    name = "test",
    size = "large",
)

# The campaigns at their full size, for //:evidence.
cargo_test(
    name = "campaigns_test",
    timeout = "eternal",
    args = ["--ignored"],
    tags = ["manual"],
)
