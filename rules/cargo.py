"""Runs Cargo in the checkout for the rules of cargo.bzl, and copies out what it built."""

import argparse
import fcntl
import json
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Program:
    path: Path
    kind: str
    name: str
    is_test: bool


@dataclass(frozen=True)
class Cargo:
    checkout: Path
    env: dict[str, str]

    def run(self, verb: str, *arguments: str, stdout: int | None = None) -> str:
        command = ["cargo", verb, "--frozen", "--release", "--quiet", *arguments]
        result = subprocess.run(
            command, cwd=self.checkout, env=self.env, stdout=stdout, text=True, check=False
        )
        if result.returncode != 0:
            sys.exit(f"`{' '.join(command)}` failed")
        return result.stdout

    def programs(self, verb: str, *arguments: str) -> Iterator[Program]:
        messages = "--message-format=json-render-diagnostics"
        for line in self.run(verb, messages, *arguments, stdout=subprocess.PIPE).splitlines():
            message = json.loads(line)
            if message.get("executable"):
                target = message["target"]
                path = Path(message["executable"])
                yield Program(path, target["kind"][0], target["name"], message["profile"]["test"])


def build_binary(cargo: Cargo, package: str, output: Path) -> None:
    (program,) = cargo.programs("build", "--package", package, "--bin", output.name)
    shutil.copy(program.path, output)


def build_tests(cargo: Cargo, package: str, output: Path) -> None:
    # Binaries are copied too, so that the tests that start them run again when they change.
    for program in cargo.programs("test", "--no-run", "--package", package):
        name = f"{program.kind}-{program.name}.test" if program.is_test else program.name
        shutil.copy(program.path, output / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", type=Path, required=True)
    parser.add_argument("--tree-state", type=Path, required=True)
    parser.add_argument("--env", action="append", default=[], metavar="VARIABLE=FILE")
    parser.add_argument("mode", choices=["binary", "tests", "command"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    # Resolved paths are the same from an action and from a test, so neither makes Cargo rebuild.
    env = dict(os.environ)
    for variable, path in (setting.split("=", 1) for setting in options.env):
        env[variable] = str(Path(path).resolve())
    config = options.config.read_text()
    home = Path(tomllib.loads(config)["build"]["target-dir"]).with_name("home")
    env["CARGO_HOME"] = str(home)
    state = dict(line.split(" ", 1) for line in options.tree_state.read_text().splitlines())
    cargo = Cargo(Path(state["STABLE_ROOT"]), env)

    # Cargo's own lock ends before the copy, when another build could replace a binary.
    home.mkdir(parents=True, exist_ok=True)
    with (home / "bazel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        (home / "config.toml").write_text(config)
        if options.mode == "command":
            cargo.run(*options.arguments)
        else:
            package, output = options.arguments
            build = build_binary if options.mode == "binary" else build_tests
            build(cargo, package, Path(output))


if __name__ == "__main__":
    main()
