load("//rules:cargo.bzl", "cargo_sources", "cargo_test")

cargo_sources(name = "sources")

cargo_test(
    name = "test",
    data = glob(["stored/**"]),
)
