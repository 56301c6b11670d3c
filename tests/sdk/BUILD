load("//tests/binary:python_test.bzl", "python_test")

[
    python_test(
        name = name,
        data = [
            "__init__.py",
            "project.py",
            "//:archive",
        ] + data,
        env = {"ARCHIVE": "$(rootpath //:archive)"},
    )
    for name, data in {
        "attestation_test": [
            "identity.c",
            "//examples/attestation",
        ],
        "debugger_test": ["crash.c"],
        "foreign_test": [
            "zephyr_like.S",
            "//examples/freertos",
            "@freertos//:kernel_files",
        ],
        "record_test": ["records.c"],
        "template_test": [
            "runtime.c",
            "//:docs/firmware.md",
        ],
    }.items()
]
