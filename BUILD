load("//rules:lint.bzl", "lint_targets")

exports_files([".clang-tidy"])

lint_targets(
    name = "lint",
    languages = [
        "c",
        "python",
        "rust",
        "shell",
        "starlark",
        "verilog",
    ],
)
