load("//rules:area.bzl", "area_test")
load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(name = "hash")

sv_library(
    name = "rtl",
    srcs = glob(["*.sv"]),
    deps = [
        ":hash_regs",
        "//hw/soc:bus_pkg",
    ],
)

area_test(
    name = "area_test",
    max_kge = 45,
    max_path = 95,
    parameters = {"Cores": "1"},
    top = "hash_engine",
    deps = [":rtl"],
)
