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
            "//tools/fault:cairn-fault",
            "//tools/fault:campaign.sbatch",
        ],
        env = {
            "CAIRN_FAULT": "$(rootpath //tools/fault:cairn-fault)",
            "ROM_RECIPE": "$(rootpath //tests/binary:rom_recipe)",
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
