"""The long fault campaigns. Each resumes from its own journal."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from evidence.bench import Bench, output_of
from evidence.pages import rewrite, row

PAGE = Path("docs/fault-results.md")

Results = dict[str, Any]

FIRST_ROM = "tools/fault/tests/stored/first-rom.elf"


def scenarios(*names: str) -> list[str]:
    return [f"--scenario={name}" for name in names]


def models(*names: str) -> list[str]:
    return [f"--model={name}" for name in names]


FLIPS = ("skip", "instruction", "register", "bus", "memory")
GLITCHES = ("burst", "fetch-word", "load", "store", "lasting")

# The first two together are the default campaign.
LAYER_2 = {
    "flips": models(*FLIPS),
    "glitches": models(*GLITCHES),
    "exhaustive": [
        "--exhaustive",
        *models(*FLIPS),
        *scenarios("patched-rsa", "genuine-beside-prepared", "rolled-back"),
        *scenarios("withdrawn-release", "moved-slot"),
    ],
    "flip-flops": [
        *("--engine=rtl", "--no-lockstep", "--model=engine", "--sample=100"),
        *scenarios("q20-late-chain", "shake-late-chain", "withdrawn-release"),
    ],
}

PAIRED = scenarios("rolled-back", "wrong-key-type", "moved-slot", "patched-rsa", "genuine")

SKIP_PAIRS = ["--faults=2", "--model=skip", *PAIRED]
SAMPLED_PAIRS = ["--faults=2", "--sample=2000", *PAIRED, *scenarios("owner-rolled-back")]

LAYER_1 = [
    *("--engine=rtl", f"--rom={FIRST_ROM}", "--sample=200"),
    *models("skip", "instruction", "register", "wire", "memory"),
    *scenarios("genuine", "patched-rsa", "rolled-back"),
]


def layer_2_table(campaigns: dict[str, Results]) -> list[str]:
    kinds = ("bypass", "steered", "booted", "refused", "caught", "crash", "alert", "hang")
    lines = [row("Campaign", "Faults", *kinds), "|---|" + "--:|" * (1 + len(kinds))]
    for name, results in campaigns.items():
        lines.append(row(name, results["total"], *(results["outcomes"][kind] for kind in kinds)))
    lines.append("")
    for name, options in LAYER_2.items():
        lines.append(f"- {name}: `{' '.join(['cairn-fault run', *options])}`")
    return [*lines, "", origin(campaigns["flips"])]


def counts(parts: list[Results], *keys: str) -> list[int]:
    return [sum(part.get(key, 0) for part in parts) for key in keys]


def findings(parts: list[Results]) -> list[int]:
    return counts([part["outcomes"] for part in parts], "bypass", "steered")


def models_table(campaigns: list[Results]) -> list[str]:
    lines = [row("Model", "Space", "Tried", "bypass", "steered"), "|---|" + "--:|" * 4]
    for model in (*FLIPS, *GLITCHES):
        parts = [part for it in campaigns for part in it["parts"] if part["model"] == model]
        lines.append(row(f"`{model}`", *counts(parts, "space", "tried"), *findings(parts)))
    return lines


def skip_pairs_table(results: Results) -> list[str]:
    headings = ("Scenario", "Pairs", "Of them, pruned", "Left out", "bypass", "steered")
    lines = [row(*headings), "|---|" + "--:|" * 5]
    for part in results["parts"]:
        if part["region"] == "decisive-pairs":
            figures = counts([part], "tried", "pruned", "left_out")
            lines.append(row(f"`{part['scenario']}`", *figures, *findings([part])))
    return [*lines, "", f"`cairn-fault run {' '.join(SKIP_PAIRS)}`"]


def sampled_pairs_table(results: Results) -> list[str]:
    headings = ("Model", "The same twice", "Anywhere", "bypass", "steered")
    lines = [row(*headings), "|---|" + "--:|" * 4]
    for model in (*FLIPS, *GLITCHES):
        parts = [part for part in results["parts"] if part["model"] == model]
        by_region = ([it for it in parts if it["region"] == name] for name in ("repeats", "pairs"))
        tried = [counts(region, "tried")[0] for region in by_region]
        lines.append(row(f"`{model}`", *tried, *findings(parts)))
    return [*lines, "", f"`cairn-fault run {' '.join(SAMPLED_PAIRS)}`"]


def layer_1_counts(results: Results) -> dict[str, list[int]]:
    """For each model: alerts, runs that end as with no fault, and any other."""
    by_model: dict[str, list[int]] = {}
    for part in results["parts"]:
        usual = results["fault_free"][part["scenario"]]
        for detail in part["details"]:
            is_usual = (detail["kind"], detail["detail"]) == (usual["kind"], usual["detail"])
            column = 0 if detail["kind"] == "alert" else 1 if is_usual else 2
            by_model.setdefault(part["model"], [0, 0, 0])[column] += detail["count"]
    return by_model


def layer_1_table(results: Results) -> list[str]:
    lines = [row("Model", "Faults", "Alert", "No change", "Other"), "|---|--:|--:|--:|--:|"]
    lines += [
        row(f"`{model}`", sum(each), *each) for model, each in layer_1_counts(results).items()
    ]
    return [*lines, "", f"`cairn-fault run {' '.join(LAYER_1)}`", "", origin(results)]


def origin(results: Results) -> str:
    stage = results.get("second_stage")
    later = f" Second stage's code `{stage['code_sha256']}`." if stage else ""
    return f"ROM image `{results['rom_image_sha256']}`, by `{results['rom_compiler']}`.{later}"


def loaded(elf: Path) -> bytes:
    with tempfile.NamedTemporaryFile() as image:
        output_of("riscv64-unknown-elf-objcopy", "-O", "binary", elf, image.name)
        return Path(image.name).read_bytes()


def same_programs(bench: Bench, folder: Path) -> list[str]:
    """A campaign's own ELF files, where only their debugging information has changed since.

    A line that moves in the source changes that, and should not cost the hours already run.
    """
    now = {"rom": bench.rom_image.read_bytes(), "second-stage": bench.stage_image.read_bytes()}
    kept = {name: folder / f"{name}.elf" for name in now}
    return [
        f"--{name}={it}" for name, it in kept.items() if it.exists() and loaded(it) == now[name]
    ]


def campaign(bench: Bench, name: str, options: list[str]) -> Results:
    print("cairn-fault run", *options, file=sys.stderr)
    command = [str(bench.cairn_fault), "run", "--json", f"--output={bench.folder / name}", *options]
    command += same_programs(bench, bench.folder / name)
    finished = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if finished.returncode not in (0, 1):
        sys.exit(finished.returncode)
    results: Results = json.loads(finished.stdout)
    return results


def run(bench: Bench) -> None:
    layer_1 = campaign(bench, "layer-1", LAYER_1)
    layer_2 = {name: campaign(bench, name, options) for name, options in LAYER_2.items()}
    rewrite(PAGE, "layer 1", layer_1_table(layer_1))
    rewrite(PAGE, "layer 2", layer_2_table(layer_2))
    rewrite(PAGE, "models", models_table([layer_2["flips"], layer_2["glitches"]]))
    skip_pairs = campaign(bench, "skip-pairs", SKIP_PAIRS)
    rewrite(PAGE, "skip pairs", skip_pairs_table(skip_pairs))
    # Nothing is claimed of these, so their findings are only counted.
    rewrite(PAGE, "sampled pairs", sampled_pairs_table(campaign(bench, "pairs", SAMPLED_PAIRS)))
    gaps = sum(each[2] for each in layer_1_counts(layer_1).values()) + skip_pairs["bypasses"]
    if gaps or any(it["bypasses"] or it["steered"] for it in layer_2.values()):
        sys.exit(f"The campaigns have findings: see {PAGE}.")
