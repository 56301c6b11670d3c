load("//rules:cargo.bzl", "cargo_sources")

cargo_sources(name = "sources")
