load("//rules:area.bzl", "area_report")

[area_report(name = n, top = "hash_engine", parameters = {"Cores": c}, deps = ["//hw/hash:rtl"]) for n, c in [("k", "4"), ("all", "7"), ("s", "1")]]
