load("//tests/binary:python_test.bzl", "python_test")

[
    python_test(
        name = name,
        data = [
            "__init__.py",
            "simulator.py",
            "//:evidence_sources",
            "//tools/sim:cairn-sim",
        ],
        env = {"CAIRN_SIM": "$(rootpath //tools/sim:cairn-sim)"},
    )
    for name in [
        "leakage_test",
        "openssl_test",
    ]
]
