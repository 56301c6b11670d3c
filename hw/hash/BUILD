load("//hw/export:export.bzl", "engine_export")
load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(name = "hash")

sv_library(
    name = "rtl",
    srcs = glob(["*.sv"]),
    deps = [
        ":hash_regs",
        "//hw/bus",
        "//hw/prim:barrier",
    ],
)

engine_export(
    name = "export",
    srcs = [
        "hash.rdl",
        ":rtl",
        "//rom:hash_driver",
    ],
    engine = "hash",
)

sh_test(
    name = "export_test",
    srcs = ["export/build_alone.sh"],
    args = [
        "$(rootpath :export_code)",
        "$(rootpath export/other_chip.c)",
        "$(rootpath //hw/hash/dv:shim.cc)",
    ],
    data = [
        "export/other_chip.c",
        ":export_code",
        "//hw/hash/dv:shim.cc",
    ],
)
