"""Runs Cargo in the checkout for the rules of cargo.bzl, and copies out what it built."""

import argparse
import fcntl
import json
import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Build:
    """Of the workspace's own packages."""

    artifacts: list[dict[str, Any]]
    warnings: str


@dataclass(frozen=True)
class Cargo:
    workspace: Path
    env: dict[str, str]

    def run(
        self, verb: str, *arguments: str, stdout: int | None = None
    ) -> subprocess.CompletedProcess[str]:
        command = ["cargo", verb, "--frozen", "--release", "--quiet", *arguments]
        return subprocess.run(
            command, cwd=self.workspace, env=self.env, stdout=stdout, text=True, check=False
        )

    def build(self, *arguments: str) -> Build:
        options = ("--workspace", "--message-format=json", *arguments)
        result = self.run("build", *options, stdout=subprocess.PIPE)
        messages = [json.loads(line) for line in result.stdout.splitlines()]
        own = [it for it in messages if it.get("package_id", "").startswith("path+")]
        texts = [it["message"]["rendered"] for it in messages if it["reason"] == "compiler-message"]
        diagnostics = "".join(dict.fromkeys(texts))
        if result.returncode != 0:
            sys.exit(diagnostics)
        return Build([it for it in own if it["reason"] == "compiler-artifact"], diagnostics)


def build_binary(cargo: Cargo, output: Path) -> None:
    artifacts = cargo.build("--bin", output.name).artifacts
    (program,) = (it["executable"] for it in artifacts if it["executable"])
    shutil.copy(program, output)


def build_tests(cargo: Cargo, warnings: Path, outputs: dict[str, str]) -> None:
    build = cargo.build("--bins", "--examples", "--tests")
    warnings.write_text(build.warnings)
    for artifact in build.artifacts:
        folder = str(Path(artifact["manifest_path"]).parent.relative_to(cargo.workspace))
        if folder not in outputs:
            sys.exit(f"Bazel would miss a change in {folder}. Add it to RUST_PACKAGES in //:BUILD.")
        if artifact["profile"]["test"]:
            name = f"{artifact['target']['kind'][0]}-{artifact['target']['name']}.test"
            shutil.copy(artifact["executable"], Path(outputs[folder], name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", type=Path, required=True)
    parser.add_argument("--manifest", type=Path, required=True)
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
    cargo = Cargo(options.manifest.resolve().parent, env)

    # Cargo's own lock ends before the copy, when another build could replace a binary.
    home.mkdir(parents=True, exist_ok=True)
    with (home / "bazel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        (home / "config.toml").write_text(config)
        if options.mode == "binary":
            build_binary(cargo, Path(*options.arguments))
        elif options.mode == "tests":
            warnings, *places = options.arguments
            build_tests(cargo, Path(warnings), dict(place.split("=", 1) for place in places))
        else:
            sys.exit(cargo.run(*options.arguments).returncode)


if __name__ == "__main__":
    main()
