load("//hw/export:export.bzl", "engine_export")
load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(
    name = "cairn_tlul",
    in_rom = False,
)

register_map(
    name = "bignum_digest",
    in_rom = False,
)

# These libraries leave out OpenTitan's modules, which the chip that takes them has.
sv_library(
    name = "shell",
    srcs = glob(["cairn_tlul_*.sv"]),
    deps = [
        ":cairn_tlul_regs",
        "//hw/bus",
    ],
)

sv_library(
    name = "hash",
    srcs = ["hash_tlul.sv"],
    deps = [
        ":shell",
        "//hw/hash:rtl",
    ],
)

sv_library(
    name = "bignum",
    srcs = ["bignum_tlul.sv"],
    deps = [
        ":bignum_digest_regs",
        ":shell",
        "//hw/bignum:rtl",
    ],
)

engine_export(
    name = "hash_export",
    srcs = [
        "cairn_tlul.rdl",
        ":cairn_tlul_cheader",
        ":hash",
        "//hw/hash:hash.rdl",
        "//rom:hash_driver",
    ],
    engine = "hash",
)

engine_export(
    name = "bignum_export",
    srcs = [
        "bignum_digest.rdl",
        "cairn_tlul.rdl",
        ":bignum",
        ":bignum_digest_cheader",
        ":cairn_tlul_cheader",
        "//hw/bignum:bignum.rdl",
        "//rom:drivers/regs/bignum.h",
    ],
    engine = "bignum",
)
