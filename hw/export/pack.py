"""Packs an engine for another chip, the same bytes every time: ENGINE ARCHIVE FILE...

The SystemVerilog files must be in the order in which a tool reads them.
"""

import gzip
import io
import json
import sys
import tarfile
from pathlib import Path

SDC = "syn/engine.sdc"
WAIVERS = "rtl/peakrdl.vlt"
OPENTITAN_CORES = ["lowrisc:prim:alert", "lowrisc:tlul:common", "lowrisc:tlul:trans_intg"]


def place_of(file: Path) -> str:
    """Where a file goes in the archive."""
    if file.name.endswith("-engine.md"):
        return "README.md"
    if file.suffix in (".md", ".rdl"):
        return file.name
    if file.suffix == ".sdc":
        return SDC
    if file.name.endswith("_assert.sv"):
        return f"dv/{file.name}"
    if "tlul" in file.parts[-3:-1]:
        return f"{'tlul' if file.suffix == '.sv' else 'driver'}/{file.name}"
    return f"rtl/{file.name}" if file.suffix in (".sv", ".vlt") else f"driver/{file}"


def core(name: str, files: list[str], depends: list[str], is_top: bool = False) -> str:
    """A FuseSoC core. JSON is also YAML."""
    filesets = {
        "rtl": {"file_type": "systemVerilogSource", "files": files, "depend": depends},
        "waivers": {"file_type": "vlt", "files": [WAIVERS]},
    }
    used = ["tool_verilator ? (waivers)", "rtl"]
    targets: dict[str, object] = {"default": {"filesets": used}}
    if is_top:
        filesets["constraints"] = {"file_type": "SDC", "files": [SDC]}
        options = ["-Wall", "-DSYNTHESIS"]
        targets["lint"] = {
            "filesets": used,
            "toplevel": name,
            "default_tool": "verilator",
            "tools": {"verilator": {"mode": "lint-only", "verilator_options": options}},
        }
        targets["syn"] = {"filesets": [*used, "constraints"], "toplevel": name}
    fields = {"name": f"cairn:ip:{name}", "filesets": filesets, "targets": targets}
    return "CAPI=2:\n" + "".join(f"{k}: {json.dumps(v, indent=2)}\n" for k, v in fields.items())


def manifests(engine: str, places: list[str]) -> dict[str, str]:
    """The file lists and the cores. What both engines use has cores of its own, to be read once."""

    def sources(folder: str) -> list[str]:
        return [it for it in places if it.startswith(f"{folder}/") and it.endswith(".sv")]

    def shared(folder: str) -> list[str]:
        return [it for it in sources(folder) if it.startswith(f"{folder}/cairn_")]

    def own(folder: str) -> list[str]:
        return [it for it in sources(folder) if it not in shared(folder)]

    base, top, wrapper = "cairn:ip:base", f"{engine}_engine", f"{engine}_tlul"
    texts = {
        "base.core": core("base", shared("rtl"), []),
        "assertions.core": core("assertions", sources("dv"), [base]),
        f"{top}.core": core(top, own("rtl"), [base], is_top=True),
    }
    if sources("tlul"):
        parts = [f"cairn:ip:{top}", "cairn:ip:tlul_shell"]
        texts["tlul_shell.core"] = core("tlul_shell", shared("tlul"), [base, *OPENTITAN_CORES])
        texts[f"{wrapper}.core"] = core(wrapper, own("tlul"), parts, is_top=True)
    for folder in filter(sources, ("rtl", "tlul")):
        texts[f"{folder}/files.f"] = "".join(f"{Path(it).name}\n" for it in sources(folder))
    return texts


def main(engine: str, archive: str, *files: str) -> None:
    contents = {place_of(Path(file)): Path(file).read_bytes() for file in files}
    contents |= {place: text.encode() for place, text in manifests(engine, list(contents)).items()}
    tape = io.BytesIO()
    with tarfile.open(fileobj=tape, mode="w") as tar:
        for place, data in sorted(contents.items()):
            member = tarfile.TarInfo(f"cairn-{engine}-engine/{place}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    Path(archive).write_bytes(gzip.compress(tape.getvalue(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
