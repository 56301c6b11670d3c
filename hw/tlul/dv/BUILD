load("//rules:verilator.bzl", "verilated_library")
load("//rules:verilog.bzl", "sv_library")
load("//tests/binary:python_test.bzl", "python_test")

sv_library(
    name = "rtl",
    srcs = glob([
        "*.sv",
        "*.vlt",
    ]),
    deps = [
        # do not sort
        "@opentitan//:tlul_checked",
        "//hw/bus:assertions",
        "//hw/tlul:bignum",
        "//hw/tlul:hash",
    ],
)

verilated_library(
    name = "bench_model",
    srcs = ["bench.cc"],
    top = "tlul_bench",
    verilator_flags = [
        "--assert",
        # The checker redefines OpenTitan's macros for itself.
        "-Wno-REDEFMACRO",
    ],
    deps = [":rtl"],
)

genrule(
    name = "link_bench",
    srcs = [":bench_model"],
    outs = ["bench"],
    cmd = "g++ $< -pthread -o $@",
    executable = True,
)

python_test(
    name = "wrappers_test",
    data = [
        "__init__.py",
        "bench",
        "bench.py",
        "openssl.py",
        "verifiers.py",
        "//hw/bignum:bignum.rdl",
        "//hw/hash:hash.rdl",
        "//hw/tlul:bignum_digest.rdl",
        "//hw/tlul:cairn_tlul.rdl",
    ],
)

sh_test(
    name = "export_test",
    srcs = ["export_test.sh"],
    args = [
        "$(rootpath //hw/tlul:hash_export_code)",
        "$(rootpath //hw/tlul:bignum_export_code)",
        "$(rootpaths @opentitan//:primitives)",
    ],
    data = [
        "//hw/tlul:bignum_export_code",
        "//hw/tlul:hash_export_code",
        "@opentitan//:primitives",
    ],
)
