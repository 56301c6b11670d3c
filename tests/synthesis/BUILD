load("//tests/binary:python_test.bzl", "python_test")

[
    python_test(
        name = name,
        data = [
            "__init__.py",
            "netlist.py",
            "//:asic_sources",
            "//hw:sources",
            "//tests/binary:library",
        ],
        env = {"SOURCES": "$(rootpath //hw:sources)"},
    )
    for name in [
        "area_test",
        "redundancy_test",
        "secrets_test",
    ]
]
