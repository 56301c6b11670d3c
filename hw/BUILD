load("//rules:area.bzl", "area_report")

[area_report(
    name = n,
    parameters = {"Cores": c},
    top = "hash_engine",
    deps = ["//hw/hash:rtl"],
) for n, c in [
    ("k", "4"),
    ("all", "7"),
    ("s", "1"),
]]
