"""Prints what a `bazel test` run skipped, and its totals: BUILD_EVENTS EXIT_STATUS.

A Rust test function counts as one test, and so does any other Bazel test.
"""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlparse

RUST_RESULT = re.compile(r"^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored", re.M)
RUST_OUTPUT_HEADING = re.compile(r"^---- .* stdout ----$", re.M)
RUST_IGNORED = re.compile(r"^test (\S+) \.\.\. ignored(.*)", re.M)
SKIP = re.compile(r"^SKIPPED:.*", re.M)


@dataclass
class Totals:
    passed: int = 0
    failed: int = 0
    skipped: int = 0

    def add_log(self, log: str, succeeded: bool) -> None:
        results = [[int(count) for count in line] for line in RUST_RESULT.findall(log)]
        passed, failed, ignored = map(sum, zip(*results or [[succeeded, 0, 0]], strict=True))
        # A test that skips its checks still tells its harness that it passed.
        skips = sum(bool(SKIP.search(output)) for output in RUST_OUTPUT_HEADING.split(log))
        skips = min(skips, passed)
        self.passed += passed - skips
        self.skipped += ignored + skips
        # A program that crashes reports no failure itself.
        self.failed += max(failed, not succeeded)


def main(events: Path, exit_status: int) -> None:
    totals = Totals()
    tested: set[str] = set()
    broken: set[str] = set()
    for event in map(json.loads, events.read_text().splitlines()):
        if result := event.get("testResult"):
            label = event["id"]["testResult"]["label"]
            outputs = {file["name"]: file["uri"] for file in result["testActionOutput"]}
            log = Path(unquote(urlparse(outputs["test.log"]).path)).read_text(errors="replace")
            succeeded = result["status"] == "PASSED"
            tested.add(label)
            totals.add_log(log, succeeded)
            for line in SKIP.findall(log):
                print(f"{line} ({label})")
            for name, reason in RUST_IGNORED.findall(log):
                print(f"SKIPPED: {name}{reason} ({label})")
            if not succeeded:
                print(f"FAILED: {label}")
        target = event["id"].get("targetCompleted") or event["id"].get("targetConfigured")
        if target and "configured" not in event and not event.get("completed", {}).get("success"):
            broken.add(target["label"])

    for label in sorted(broken - tested):
        print(f"FAILED: {label} did not build")
        totals.failed += 1
    if exit_status != 0 and totals.failed == 0:
        print(f"FAILED: Bazel ended with status {exit_status}")
        totals.failed = 1

    skipped = f", {totals.skipped} skipped" if totals.skipped else ""
    print(f"{totals.passed} passed, {totals.failed} failed{skipped}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
