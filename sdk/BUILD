load("//rules:layout.bzl", "memory_regions")
load("//rules:riscv.bzl", "riscv_binary")

package(default_visibility = ["//visibility:public"])

REGISTER_MAPS = [
    "//hw/bignum:bignum.rdl",
    "//hw/hash:hash.rdl",
    "//hw/sign:sign.rdl",
] + ["//hw/soc:{}.rdl".format(name) for name in [
    "control",
    "gate",
    "image",
    "ot_uart",
    "otp",
    "rv_plic",
    "rv_timer",
    "uart",
]]

genrule(
    name = "svd",
    srcs = [
        "//rom:base/memory_map.h",
        "//rom:base/signing.h",
    ] + REGISTER_MAPS,
    outs = ["cairn.svd"],
    cmd = "python3 $(location write_svd.py) $(SRCS) >$@",
    tools = ["write_svd.py"],
)

CONTENTS = [
    ":files",
    "//manifests",
    "//rom:sdk_files",
    "//rom:second_stage",
]

filegroup(
    name = "files",
    srcs = glob([
        "cairn.*",
        "include/*",
        "lib/*",
        "src/*",
        "template/*",
    ]),
)

genrule(
    name = "sdk",
    srcs = CONTENTS + [":svd"],
    outs = ["sdk.tar"],
    cmd = "$(location pack.sh) $@ $(location :svd) " + " ".join(["$(locations {})".format(it) for it in CONTENTS]),
    tools = ["pack.sh"],
)

memory_regions(
    name = "memory",
    script = "lib/memory.ld",
)

riscv_binary(
    name = "sign_harness",
    srcs = [
        "harness/sign.c",
        "include/cairn_sign.h",
        "src/cairn_sign.c",
        "//rom/harness:sign_job.h",
    ],
    copts = [
        "-O2",
        "-Isdk/include",
    ],
    linker_script = "//rom:boot/rom.ld",
    deps = ["//rom:boot"],
)
