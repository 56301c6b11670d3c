load("//rules:checkout.bzl", "checkout")
load("//tests/binary:python_test.bzl", "python_test")

[
    python_test(
        name = name,
        data = [
            "__init__.py",
            "controls.py",
            "report_probe.html",
            "tool.py",
            "weakened.py",
            "//tests/binary:library",
            "//tests/binary:rom_recipe",
            "//tests/binary:second_stage_recipe",
            "//tools/fault:cairn-fault",
            "//tools/fault:campaign.sbatch",
            "//tools/fault:tests/stored/first-rom.elf",
        ],
        env = {
            "CAIRN_FAULT": "$(rootpath //tools/fault:cairn-fault)",
            "FIRST_ROM": "$(rootpath //tools/fault:tests/stored/first-rom.elf)",
            "ROM_RECIPE": "$(rootpath //tests/binary:rom_recipe)",
            "SECOND_STAGE_RECIPE": "$(rootpath //tests/binary:second_stage_recipe)",
        },
        tags = tags,
    )
    for name, tags in {
        "controls_test": ["cpu:2"],
        "cut_off_test": [],
        "report_test": ["local"],
        "rtl_controls_test": ["manual"],
        "slurm_test": [
            "local",
            "manual",
        ],
        "shipped_test": ["cpu:2"],
    }.items()
]

[
    python_test(
        name = name,
        data = [
            "__init__.py",
            "tool.py",
            "//tests/binary:library",
            "//tools/fault:cairn-fault",
        ] + data,
        env = {"CAIRN_FAULT": "$(rootpath //tools/fault:cairn-fault)"},
    )
    for name, data in {
        "example_test": [
            "emulator.py",
            "//examples/bootloader",
            "//examples/bootloader:plain.c",
        ],
        "models_test": ["small_target.py"],
        "target_test": ["small_target.py"],
    }.items()
]

python_test(
    name = "countermeasures_test",
    data = [
        "__init__.py",
        "controls.py",
        "//:docs/threat-model.md",
        "//rom:assembly",
    ] + checkout("c", "python", "rust", "verilog"),
    tags = ["local"],
)
