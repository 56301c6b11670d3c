load("//rules:cargo.bzl", "cargo_test")
load("//rules:riscv.bzl", "riscv_binary")

[
    riscv_binary(
        name = name,
        srcs = [name + ".c"],
        copts = ["-fno-jump-tables"],
        linker_script = "probe.ld",
        deps = ["//rom:drivers"],
    )
    for name in [
        "probe",
        "stage",
    ]
]

cargo_test(
    name = "test",
    size = "enormous",
    data = ["//tools/slh_dsa:stored_signatures"],
    package = "cairn-system-tests",
    run_env = {
        "CAIRN_PROBE_BIN": ":probe.bin",
        "CAIRN_STAGE_BIN": ":stage.bin",
        "CAIRN_TWO_STAGE_ELF": "//examples/two_stage",
        "CAIRN_TWO_STAGE_SPEC": "//examples/two_stage:spec.hjson",
    },
    deps = ["//tools/sim:env"],
)
