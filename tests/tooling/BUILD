load("//tests/binary:python_test.bzl", "python_test")

python_test(
    name = "evidence_test",
    data = [
        "__init__.py",
        "//:evidence_sources",
    ],
)
