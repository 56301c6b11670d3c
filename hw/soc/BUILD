load("//rules:layout.bzl", "layout_package")
load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilator.bzl", "verilator_lint_test")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(name = "control")

register_map(name = "gate")

register_map(name = "image")

register_map(name = "otp")

register_map(name = "uart")

[
    register_map(
        name = name,
        checks_direction = False,
    )
    for name in [
        "ot_uart",
        "rv_plic",
        "rv_timer",
    ]
]

layout_package(
    name = "layout",
    src = "cairn_layout_pkg.sv",
)

sv_library(
    name = "soc_pkg",
    srcs = ["cairn_soc_pkg.sv"],
    deps = [":layout"],
)

sv_library(
    name = "integrity",
    srcs = glob(["integrity/*.sv"]),
    deps = ["@ibex//:secded"],
)

# buildifier: disable=duplicated-name
sv_library(
    name = "gate",
    srcs = glob(["gate/*.sv"]),
    on_demand = ["cairn_regs.svh"],
    deps = [
        ":gate_regs",
        ":layout",
        "//hw/bus",
        "//hw/prim:barrier",
    ],
)

# buildifier: disable=duplicated-name
sv_library(
    name = "image",
    srcs = glob(["image/*.sv"]),
    deps = [
        ":gate",
        ":image_regs",
        ":integrity",
        ":soc_pkg",
        "//hw/hash:rtl",
    ],
)

sv_library(
    name = "monitor",
    srcs = glob(["monitor/*.sv"]),
    deps = [":soc_pkg"],
)

INTERCONNECT = glob([
    "cairn_*_bus.sv",
    "cairn_re*.sv",
    "cairn_sram*.sv",
]) + ["cairn_rom.sv"]

sv_library(
    name = "interconnect",
    srcs = INTERCONNECT,
    deps = [
        ":integrity",
        ":soc_pkg",
        "//hw/bus",
        "//hw/prim:barrier",
        "//hw/prim:ram",
    ],
)

sv_library(
    name = "rtl",
    srcs = glob(
        [
            "*.sv",
            "uart/*.sv",
        ],
        exclude = INTERCONNECT + ["*_pkg.sv"],
    ),
    deps = [
        ":control_regs",
        ":gate",
        ":image",
        ":interconnect",
        ":monitor",
        ":ot_uart_regs",
        ":otp_regs",
        ":rv_plic_regs",
        ":rv_timer_regs",
        ":uart_regs",
        "//hw/bignum:rtl",
        "//hw/hash:rtl",
        "@ibex",
    ],
)

verilator_lint_test(
    name = "soc_lint_test",
    top = "cairn_soc",
    verilator_flags = [
        "-DSYNTHESIS",
        "-Wno-UNOPTFLAT",
    ],
    deps = [":rtl"],
)

sv_library(
    name = "signing",
    srcs = ["signing/cairn_signing_soc.sv"],
    deps = [
        ":rtl",
        "//hw/sign:rtl",
    ],
)

verilator_lint_test(
    name = "signing_lint_test",
    top = "cairn_signing_soc",
    verilator_flags = [
        "-DSYNTHESIS",
        "-Wno-UNOPTFLAT",
    ],
    deps = [":signing"],
)
