load("//tests/binary:python_test.bzl", "python_test")

[
    python_test(
        name = name,
        data = [
            "__init__.py",
            "//:asic_sources",
            "//hw:sources",
        ],
        env = {"SOURCES": "$(rootpath //hw:sources)"},
    )
    for name in [
        "area_test",
        "redundancy_test",
    ]
]
