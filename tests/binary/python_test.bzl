"""Python unit tests, run by the pinned interpreter."""

def python_test(name, data, env = {}, tags = []):
    """Runs NAME.py. It imports from tests/, as in `from binary.program import Program`."""
    native.sh_test(
        name = name,
        timeout = "eternal" if "manual" in tags else "long",
        srcs = ["//tests/binary:run_python_test.sh"],
        args = ["$(rootpath {}.py)".format(name)],
        data = data + [name + ".py"],
        env = env,
        tags = tags,
    )
