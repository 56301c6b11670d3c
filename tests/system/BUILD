load("//rules:cargo.bzl", "cargo_sources", "cargo_test")
load("//rules:layout.bzl", "memory_regions")
load("//rules:riscv.bzl", "riscv_binary")

cargo_sources(name = "sources")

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
    data = ["//tools/slh_dsa:stored"],
    env = {
        "CAIRN_FIRST_ROM_ELF": "//tools/fault:tests/stored/first-rom.elf",
        "CAIRN_PROBE_BIN": ":probe.bin",
        "CAIRN_SECOND_STAGE_BIN": "//rom:blank_second_stage.bin",
        "CAIRN_STAGE_BIN": ":stage.bin",
        "CAIRN_TWO_STAGE_ELF": "//examples/two_stage",
        "CAIRN_TWO_STAGE_SPEC": "//examples/two_stage:spec.hjson",
    },
)

memory_regions(
    name = "memory",
    script = "probe.ld",
)
