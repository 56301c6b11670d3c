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
    ],
)

# The test takes the one with no manual, so that an edit to that does not run it again.
[
    genrule(
        name = name,
        srcs = manual + [
            "hash.rdl",
            ":rtl",
            "//rom:hash_driver",
        ],
        outs = [archive],
        cmd = "$(location export/pack.sh) $@ $(SRCS)",
        tools = ["export/pack.sh"],
    )
    for name, archive, manual in [
        (
            "export",
            "cairn-hash-engine.tar.gz",
            ["//:docs/hash-engine.md"],
        ),
        (
            "export_code",
            "cairn-hash-engine-code.tar.gz",
            [],
        ),
    ]
]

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
