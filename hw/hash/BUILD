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

genrule(
    name = "export",
    srcs = [
        "hash.rdl",
        ":rtl",
        "//:docs/hash-engine.md",
        "//rom:hash_driver",
    ],
    outs = ["cairn-hash-engine.tar.gz"],
    cmd = "$(location export/pack.sh) $@ $(SRCS)",
    tools = ["export/pack.sh"],
)

sh_test(
    name = "export_test",
    srcs = ["export/build_alone.sh"],
    args = [
        "$(rootpath :export)",
        "$(rootpath export/other_chip.c)",
        "$(rootpath //hw/hash/dv:shim.cc)",
    ],
    data = [
        "export/other_chip.c",
        ":export",
        "//hw/hash/dv:shim.cc",
    ],
)
