load("//rules:checkout.bzl", "checkout")
load("//tests/binary:python_test.bzl", "python_test")

python_test(
    name = "circles_test",
    data = [
        "__init__.py",
        "graphs.py",
        "rust.py",
    ] + checkout("c", "python", "rust", "starlark"),
    tags = ["local"],
)

python_test(
    name = "crates_test",
    data = [
        "__init__.py",
        "//:docs/architecture.md",
        "//:rust_sources",
    ],
)

PROGRAMS = {
    "CAIRN": "//tools/signer:cairn",
    "CAIRN_FAULT": "//tools/fault:cairn-fault",
    "CAIRN_SIM": "//tools/sim:cairn-sim",
}

python_test(
    name = "links_test",
    data = PROGRAMS.values() + ["__init__.py"],
    env = {name: "$(rootpath {})".format(program) for name, program in PROGRAMS.items()},
)
