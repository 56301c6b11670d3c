load("//tests/binary:python_test.bzl", "python_test")

SCRIPTS = [
    "__init__.py",
    "bench.py",
    "//:fpga_sources",
]

python_test(
    name = "host_port_test",
    data = SCRIPTS + [
        "//hw/fpga/dv:bench",
        "//hw/fpga/dv:sources",
    ],
    env = {
        "BENCH": "$(rootpath //hw/fpga/dv:bench)",
        "SOURCES": "$(rootpath //hw/fpga/dv:sources)",
    },
)

python_test(
    name = "load_test",
    data = SCRIPTS,
)

NETLIST_INPUTS = {
    "BENCH": "//hw/fpga/dv:bench",
    "CAIRN": "//tools/signer:cairn",
    "DEVICE": "//examples:device.hjson",
    "IMAGE": "//examples/hello:image",
    "ROM": "//rom:rom.bin",
    "SOURCES": "//hw/fpga:sources",
}

python_test(
    name = "netlist_test",
    data = SCRIPTS + NETLIST_INPUTS.values() + [
        "//examples:ecdsa.pub.pem",
        "//examples:slh.pub.pem",
    ],
    env = {name: "$(rootpath {})".format(file) for name, file in NETLIST_INPUTS.items()},
    tags = ["manual"],
)
