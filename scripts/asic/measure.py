"""Maps a design to a cell library with Yosys, and times it with OpenSTA."""

import re
from dataclasses import dataclass
from pathlib import Path

from asic.design import Design, Sources, ToolError, run, yosys

# From Debian's qflow-tech-osu018: Oklahoma State University's cells for a 180 nm process.
OSU_180 = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")

# ABC's default script has `dc2`, which turns adders into ripple chains.
_MAPPING = "strash; &get -n; &st; &nf; &put; topo; buffer -p -c -N 24; topo; upsize -c; dnsize -c"

# Longer than any path, so that the slack gives the least period.
_PERIOD_NS = 1000

_MAP_TO_CELLS = """
    synth -flatten -noabc -noshare -top {top}
    delete t:$scopeinfo
    dfflibmap -liberty cells.lib
    abc -liberty cells.lib -constr constraints.txt -script mapping.abc
    setattr -mod -unset keep_hierarchy
    setattr -unset keep_hierarchy
    flatten
    delete t:$scopeinfo
"""

_WRITE_NETLIST = """
    expose -evert t:*cairn_ram*
    setundef -zero
    splitnets -ports
    opt_clean -purge
    rename -enumerate
    tee -q -o area.txt stat -liberty cells.lib
    write_verilog -noattr -noexpr netlist.v
"""

_TIMING = """
read_liberty cells.lib
set_cmd_units -time ns
read_verilog netlist.v
link_design {top}
create_clock -name clk -period {period} [get_ports clk_i]
set_input_delay -clock clk 0 [delete_from_list [all_inputs] [get_ports clk_i]]
set_output_delay -clock clk 0 [delete_from_list [all_outputs] [get_ports -quiet *.clk_i]]
# The shadow core's reset comes from one flip-flop. Layout gives it a tree, as it does the clock.
set_false_path -through [get_nets -of_objects [all_registers -async_pins]]
report_checks -path_delay max -path_group clk -digits 3 -fields {{net fanout}}
exit
"""


@dataclass(frozen=True)
class Library:
    liberty: Path = OSU_180
    driving_cell: str = "BUFX2"

    def set_up(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # By a link, so that no tool has to quote the user's name for it.
        (folder / "cells.lib").unlink(missing_ok=True)
        (folder / "cells.lib").symlink_to(self.liberty)
        (folder / "constraints.txt").write_text(
            f"set_driving_cell {self.driving_cell}\nset_load 20\n"
        )
        (folder / "mapping.abc").write_text(_MAPPING + "\n")

    def nand_area(self, folder: Path) -> float:
        self.set_up(folder)
        (folder / "nand.v").write_text(
            "module top(input a, b, output y); assign y = ~(a & b); endmodule"
        )
        mapping = "abc -liberty cells.lib -script +strash;map,-a"
        yosys(
            f"read_verilog nand.v; techmap; {mapping}; tee -q -o area.txt stat -liberty cells.lib",
            folder,
        )
        return _area(folder)


@dataclass(frozen=True)
class Measurement:
    kge: float
    memory_bits: int
    period_ns: float


def mapped(design: Design, sources: Sources) -> str:
    """Yosys commands that map it to the cells of the `Library` that has set the folder up."""
    return design.read(sources) + _MAP_TO_CELLS.format(top=design.top)


def measure(design: Design, sources: Sources, library: Library, folder: Path) -> Measurement:
    """Leaves `netlist.v`, and the longest path in `timing.txt`, in `folder`."""
    nand = library.nand_area(folder)
    yosys(mapped(design, sources) + _WRITE_NETLIST, folder)
    (folder / "timing.tcl").write_text(_TIMING.format(top=design.top, period=_PERIOD_NS))
    timing = run("sta", "-no_splash", "timing.tcl", folder=folder)
    (folder / "timing.txt").write_text(timing)

    # OpenSTA goes on after an error, and exits with 0.
    slack = re.search(r"([\d.]+) +slack \(MET\)", timing)
    if "Error" in timing or slack is None:
        raise ToolError(f"OpenSTA could not time {design.top}:\n{timing[:4000]}")
    memories = re.findall(r"(\d+) memory bits", (folder / "memories.txt").read_text())
    return Measurement(
        _area(folder) / nand / 1000, sum(map(int, memories)), _PERIOD_NS - float(slack[1])
    )


def _area(folder: Path) -> float:
    report = (folder / "area.txt").read_text()
    areas = re.findall(r"Chip area for module .*: ([\d.]+)", report)
    if len(areas) != 1 or "is unknown" in report:
        raise ToolError(f"the library gives no area for some cell:\n{report[-4000:]}")
    return float(areas[0])
