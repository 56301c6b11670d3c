load("//rules:layout.bzl", "memory_regions")

package(default_visibility = ["//visibility:public"])

REGISTER_MAPS = [
    "//hw/bignum:bignum.rdl",
    "//hw/hash:hash.rdl",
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
    srcs = ["//rom:base/memory_map.h"] + REGISTER_MAPS,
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
