load("//rules:systemrdl.bzl", "register_map")
load("//rules:verilog.bzl", "sv_library")

package(default_visibility = ["//visibility:public"])

register_map(name = "control")

register_map(name = "gate")

register_map(name = "otp")

register_map(name = "uart")

sv_library(
    name = "bus_pkg",
    srcs = ["cairn_bus_pkg.sv"],
)

# buildifier: disable=duplicated-name
sv_library(
    name = "gate",
    srcs = glob(["gate/*.sv"]),
    on_demand = ["cairn_regs.svh"],
    deps = [
        ":bus_pkg",
        ":gate_regs",
    ],
)

sv_library(
    name = "rtl",
    srcs = glob(
        ["*.sv"],
        exclude = ["cairn_bus_pkg.sv"],
    ),
    deps = [
        ":control_regs",
        ":gate",
        ":otp_regs",
        ":uart_regs",
        "//hw/bignum:rtl",
        "//hw/hash:rtl",
        "@ibex",
    ],
)
