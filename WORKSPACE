workspace(name = "cairn")

load("//rules:repositories.bzl", "cargo_repository", "python_package_repository")

# Bazel's built-in WORKSPACE suffix would download these three.
[
    local_repository(
        name = name,
        path = "third_party/stand_ins/" + name,
    )
    for name in [
        "bazel_skylib",
        "rules_cc",
        "rules_python",
    ]
]

python_package_repository(
    name = "ibex",
    build_file = "//third_party/ibex:ibex.BUILD",
    folders = [
        "dv/uvm/core_ibex/common/prim",
        "rtl",
        "vendor/lowrisc_ip/dv/sv/dv_utils",
        "vendor/lowrisc_ip/ip/prim/rtl",
        "vendor/lowrisc_ip/ip/prim_generic/rtl",
    ],
    root = "pythondata_cpu_ibex/system_verilog",
)

python_package_repository(
    name = "opentitan",
    build_file = "//third_party/opentitan:opentitan.BUILD",
    folders = [
        "hw/ip/prim/rtl",
        "hw/ip/prim_generic/rtl",
        "hw/ip/tlul/rtl",
        "hw/top_earlgrey/rtl",
    ],
    root = "pythondata_misc_opentitan/resources",
)

[
    cargo_repository(
        name = name,
        lock = "//{}:Cargo.lock".format(folder),
    )
    for name, folder in {
        "cargo": "",
        "guided_crates": "tests/fuzz/guided",
        "kryoptic_crates": "third_party/kryoptic",
        "peer_crates": "tools/slh_dsa/bench",
    }.items()
]

cargo_repository(
    name = "freertos",
    folders = {"kernel": "freertos-next-0.12.0/FreeRTOS-Kernel"},
    lock = "//third_party/freertos:Cargo.lock",
)

cargo_repository(
    name = "monocypher",
    folders = {"source": "monocypher-sys-4.0.2/Monocypher/src"},
    lock = "//third_party/monocypher:Cargo.lock",
)
