"""A module with its parameters, and how Yosys reads it."""

import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

# The ports and the size of hw/prim/cairn_ram.sv, in Verilog that Yosys's own reader takes.
_RAM_OUTLINE = """
module cairn_ram #(parameter Width = 1, Words = 2, Lanes = 1, ReadPorts = 1, AddrBits = 1) (
    input clk_i, input [Lanes-1:0] write_i, input [AddrBits-1:0] write_addr_i,
    input [Width-1:0] write_data_i, input [ReadPorts-1:0] read_i,
    input [ReadPorts*AddrBits-1:0] read_addr_i, output [ReadPorts*Width-1:0] read_data_o);
  reg [Width-1:0] words[0:Words-1];
  always @(posedge clk_i) words[write_addr_i] <= write_data_i;
endmodule"""


class ToolError(Exception):
    pass


def run(*command: str | Path, folder: Path) -> str:
    finished = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if finished.returncode != 0:
        raise ToolError(f"{shlex.join(map(str, command))} failed:\n{finished.stdout[-4000:]}")
    return finished.stdout


@dataclass(frozen=True)
class Sources:
    """As a `slang_arguments` target lists them, relative to `root`."""

    listing: Path
    root: Path

    def arguments(self) -> str:
        words = self.listing.read_text().split()
        return " ".join(word if word.startswith("-") else str(self.root / word) for word in words)


@dataclass(frozen=True)
class Design:
    top: str
    parameters: dict[str, int] = field(default_factory=dict)
    black_boxes: tuple[str, ...] = ()

    def read_slang(self, sources: Sources, *left_out: str) -> str:
        """The Yosys command, with those modules as black boxes too."""
        options = [f"-G{name}={value}" for name, value in self.parameters.items()]
        options += [f"--blackboxed-module {name}" for name in (*left_out, *self.black_boxes)]
        command = f"read_slang --single-unit --ignore-assertions --top {self.top}"
        return " ".join([command, *options, sources.arguments()])

    def read(self, sources: Sources) -> str:
        """Yosys commands. They leave each memory as a black box, and its size in `memories.txt`.

        slang flattens a module whatever its attributes say, so Yosys's own reader gets the barrier.
        """
        return f"""
            {self.read_slang(sources, "cairn_barrier", "cairn_ram")}
            delete =cairn_barrier =cairn_ram
            setparam -unset InitFile -unset LaneBits -unset port t:cairn_ram
            read_verilog -sv -defer {sources.root}/hw/prim/cairn_barrier.sv
            read_verilog -defer <<END\n{_RAM_OUTLINE}\nEND
            hierarchy -check -top {self.top}
            tee -q -o memories.txt stat *cairn_ram*
            blackbox *cairn_ram*
        """


def yosys(script: str, folder: Path) -> None:
    (folder / "script.ys").write_text(script)
    run("yosys", "script.ys", folder=folder)
